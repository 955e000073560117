/**
 * The page's side of the worker: a queue of calls, of which one runs at a time.
 *
 * Without headers that a plain file host does not send, nothing can interrupt a worker. So work is stopped by
 * ending the worker, and the next call starts another.
 */
import { signal } from "@preact/signals";
import { type Gives, type Message, type Name, NO_DOWNLOAD, type Request, type Takes } from "./protocol";

/** Work that nobody waits for may go on for about as long as a new worker would take to start. */
const GRACE_MS = 2500;
const LONG_MS = 700;

interface Job {
  request: Request;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** The engine's own no: trying again would give the same. */
export class Refusal extends Error {}

/** While the engine starts, how much of it has arrived, from 0 to 1. */
export const loading = signal<number | null>(null);
export const longAtWork = signal(false);

let worker: Worker | null = null;
let running: Job | null = null;
let waiting: Job[] = [];
let timers: ReturnType<typeof setTimeout>[] = [];

/** Once `abandoned` is aborted, the promise is never settled. */
export function call<N extends Name>(name: N, takes: Takes<N>, abandoned?: AbortSignal): Promise<Gives<N>> {
  return new Promise((resolve, reject) => {
    const job: Job = { request: { name, json: JSON.stringify(takes) }, resolve, reject };
    abandoned?.addEventListener("abort", () => {
      job.resolve = job.reject = () => {};
      waiting = waiting.filter((other) => other !== job);
      if (running === job) timers.push(setTimeout(restart, GRACE_MS));
    });
    waiting.push(job);
    advance();
  });
}

export function start() {
  loading.value = 0;
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Message>) => receive(data);
  worker.onerror = () => end(NO_DOWNLOAD);
}

export function stop() {
  end("Stopped.");
  start();
}

function receive(message: Message) {
  if (message.kind === "loading") loading.value = message.part;
  else if (message.kind === "ready") loading.value = null;
  else if (message.kind === "value") release()?.resolve(message.value);
  else if (message.kind === "refusal") release()?.reject(new Refusal(message.words));
  else end(message.words);
  advance();
}

function advance() {
  if (running || !waiting.length) return;
  if (!worker) start();
  if (loading.peek() !== null) return;
  running = waiting.shift() ?? null;
  worker?.postMessage(running?.request);
  timers.push(setTimeout(() => (longAtWork.value = true), LONG_MS));
}

function release(): Job | null {
  const job = running;
  for (const timer of timers) clearTimeout(timer);
  [running, timers, longAtWork.value] = [null, [], false];
  return job;
}

function discardWorker(): Job | null {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  [worker, loading.value] = [null, null];
  return release();
}

function restart() {
  discardWorker();
  start();
}

function end(words: string) {
  for (const job of [discardWorker(), ...waiting.splice(0)]) job?.reject(new Error(words));
}
