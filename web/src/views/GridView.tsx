/** The grid as a way to ask: why a value is settled, or what would follow from one that is open. */
import { useState } from "preact/hooks";
import type { Answer, Cell, Option } from "../../generated/bridge";
import { useCall } from "../engine/hooks";
import { Board, type State } from "./Board";
import type { Asked, Claim } from "./inquiry";
import { Why } from "./reasons";

/** Counting can take far longer than solving. Past this, it waits to be asked for. */
const COUNT_SECONDS = 0.5;
const PAUSE_MS = 150;

interface Props {
  asked: Asked | null;
  answer: Answer;
  onSuppose: (claims: Claim[]) => void;
}

export function GridView({ asked, answer, onSuppose }: Props) {
  const key = JSON.stringify(asked);
  const [patientFor, setPatientFor] = useState("");
  const [question, setQuestion] = useState<{ key: string; claim: Claim }>();
  const [sentence, setSentence] = useState("");
  const [open, seconds] = [answer.status === "open", patientFor === key ? null : COUNT_SECONDS];
  const counted = useCall("shares", asked && open ? { ...asked, seconds } : null, PAUSE_MS);

  const suppose = (claim: Claim) => asked && onSuppose([...asked.supposed, claim]);
  const press = ({ name }: Cell, { value }: Option, state: State) => {
    const claim = { name, value, holds: state !== "out" };
    if (state === "open") suppose(claim);
    else setQuestion({ key, claim });
  };
  const ask = (event: Event) => {
    event.preventDefault();
    if (sentence.trim()) setQuestion({ key, claim: sentence });
  };
  return (
    <>
      <p class="guide">
        <span>
          Pick a solid value to <strong>see why</strong>
          {open ? ", or a dashed one to " : "."}
          {open && <strong>suppose it.</strong>}
        </span>
        {counted.value && <span>{counted.value.worlds}</span>}
        {counted.failure && !counted.failure.retry && <span>No shares: {counted.failure.words}</span>}
        {(counted.value === null || counted.failure?.retry) && (
          <button type="button" onClick={counted.failure?.retry ?? (() => setPatientFor(key))}>
            Count the worlds
          </button>
        )}
      </p>
      <Board
        tables={answer.board}
        possible={answer.possible}
        shares={counted.value?.shares}
        fresh={answer.fresh}
        describe={({ says }, state) =>
          `${{ open: "Suppose", settled: "Why", out: "Why not" }[state]}: ${says}`
        }
        onPress={press}
      />
      <form class="row ask" onSubmit={ask}>
        <input
          type="search"
          aria-label="Ask a question, or about a sentence"
          placeholder="Or type a question or a sentence"
          value={sentence}
          onInput={(event) => setSentence(event.currentTarget.value)}
        />
        <button type="submit">Ask</button>
      </form>
      {asked && question?.key === key && (
        <Why
          key={JSON.stringify(question.claim)}
          asked={asked}
          claim={question.claim}
          onSuppose={() => suppose(question.claim)}
          onClose={() => setQuestion(undefined)}
        />
      )}
    </>
  );
}
