/** What the views beside the editor share. */
import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import type { Span } from "../../generated/bridge";
import type { Takes } from "../engine/protocol";

export type Asked = Takes<"analyse">;
export type Claim = Asked["supposed"][number];

export const Lighting = createContext((_spans: Span[]) => {});

/** Lights these clues in the editor for as long as the view shows them. */
export function useLit(spans: Span[] | undefined) {
  const light = useContext(Lighting);
  useLayoutEffect(() => {
    if (!spans) return;
    light(spans);
    return () => light([]);
  }, [JSON.stringify(spans), light]);
}
