/** What passes between the page and the worker. */
import type { Calls } from "../../generated/bridge";

export type Name = keyof Calls;
export type Takes<N extends Name> = Calls[N]["takes"];
export type Gives<N extends Name> = Calls[N]["gives"];

export interface Request {
  name: Name;
  json: string;
}

/** After `broken`, the worker is of no more use. */
export type Message =
  | { kind: "loading"; part: number }
  | { kind: "ready" }
  | { kind: "value"; value: unknown }
  | { kind: "refusal"; words: string }
  | { kind: "broken"; words: string };

export const NO_DOWNLOAD = "The engine could not be downloaded. Check the connection, then try again.";
