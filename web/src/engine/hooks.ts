/** Calls to the engine, for views. */
import { useEffect, useRef, useState } from "preact/hooks";
import { call, Refusal } from "./client";
import type { Gives, Name, Takes } from "./protocol";

export interface Failure {
  words: string;
  retry?: () => void;
}

/** `value` and `failure` are always of the present arguments. `last` may be of earlier ones. */
export interface Result<T> {
  value?: T;
  last?: T;
  failure?: Failure;
}

export function failureOf(error: Error, retry: () => void): Failure {
  return error instanceof Refusal ? { words: error.message } : { words: error.message, retry };
}

/** The result of a call, made again when its arguments change and have then been still for `delay` ms. */
export function useCall<N extends Name>(name: N, takes: Takes<N> | null, delay = 0): Result<Gives<N>> {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([takes, attempt]);
  const [outcome, setOutcome] = useState<Result<Gives<N>> & { key?: string }>({});

  useEffect(() => {
    if (!takes || (outcome.key === key && !outcome.failure)) return;
    setOutcome(({ last }) => ({ last }));
    const abandoned = new AbortController();
    const fail = (error: Error) => {
      const failure = failureOf(error, () => setAttempt(attempt + 1));
      setOutcome(({ last }) => ({ key, last, failure }));
    };
    const succeed = (value: Gives<N>) => setOutcome({ key, value, last: value });
    const timer = setTimeout(() => call(name, takes, abandoned.signal).then(succeed, fail), delay);
    return () => {
      clearTimeout(timer);
      abandoned.abort();
    };
  }, [key]);

  return outcome.key === key ? outcome : { last: outcome.last };
}

/** The value, or while there is none, the last that there was. */
export function useLast<T>(value: T | null | undefined): T | undefined {
  const last = useRef<T>(undefined);
  last.current = value ?? last.current;
  return last.current;
}
