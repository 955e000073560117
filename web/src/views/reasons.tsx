/** Explanations: of one claim, of the whole solution, and of a clash. Each lights its clues in the editor. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer } from "../../generated/bridge";
import { useCall } from "../engine/hooks";
import { type Asked, type Claim, useLit } from "./inquiry";
import { Close, Pending } from "./parts";

const PAUSE_MS = 100;

export function Reasons({ lines }: { lines: string[] }) {
  return lines.map((line) => (
    <p class="reason" style={{ "--depth": line.search(/\S/) }}>
      {line.trim()}
    </p>
  ));
}

interface WhyProps {
  asked: Asked;
  claim: Claim;
  onSuppose: () => void;
  onClose: () => void;
}

export function Why({ asked, claim, onSuppose, onClose }: WhyProps) {
  const { value, failure } = useCall("why", { ...asked, claim });
  const sheet = useRef<HTMLElement>(null);
  const opener = useRef(document.activeElement as HTMLElement | null);
  useLit(value?.moves.flatMap((move) => move.spans));
  useLayoutEffect(() => sheet.current?.focus({ preventScroll: true }), []);
  const close = () => {
    opener.current?.focus({ preventScroll: true });
    onClose();
  };
  return (
    <section
      class="sheet"
      aria-label="Why"
      tabIndex={-1}
      ref={sheet}
      onKeyDown={(e) => e.key === "Escape" && close()}
    >
      <Close onClick={close} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div class="sheet-body" aria-live="polite" tabIndex={0}>
        {!value && <Pending failure={failure} />}
        {value && <h3>{value.outcome}</h3>}
        <ol class="moves">
          {value?.moves.map((move) => (
            <li>
              <h4>{move.claim}</h4>
              <Reasons lines={move.reasons} />
            </li>
          ))}
        </ol>
        {value?.verdict === "open" && (
          <button type="button" class="primary" onClick={onSuppose}>
            Suppose it
          </button>
        )}
      </div>
    </section>
  );
}

export function Steps({ asked, answer }: { asked: Asked | null; answer: Answer }) {
  const { value, failure } = useCall("steps", asked, PAUSE_MS);
  const [place, setPlace] = useState({ of: value, index: 0 });
  const [index, moves] = [place.of === value ? place.index : 0, value?.moves ?? []];
  const current = useRef<HTMLLIElement>(null);
  useLit(moves[index]?.spans);
  useLayoutEffect(() => {
    if (place.of === value) current.current?.scrollIntoView({ block: "nearest" });
  }, [place]);
  if (!value) return <Pending failure={failure} />;
  const go = (to: number) => setPlace({ of: value, index: Math.max(0, Math.min(to, moves.length - 1)) });
  const atEnd = index >= moves.length - 1;
  return (
    <>
      <ol class="moves stepped" aria-live="polite">
        {moves.slice(0, index + 1).map((move, number) => (
          <li aria-current={number === index && "step"} ref={number === index ? current : undefined}>
            <h3>{move.claim}</h3>
            <Reasons lines={move.reasons} />
          </li>
        ))}
      </ol>
      {atEnd && <p class={`conclusion ${answer.status}`}>{value.outcome}</p>}
      {moves.length > 1 && (
        <div class="stepper">
          <span class="soft">
            Step {index + 1} of {moves.length}
          </span>
          <button type="button" class="quiet" aria-disabled={atEnd} onClick={() => go(moves.length)}>
            Show all
          </button>
          <button type="button" aria-disabled={!index} onClick={() => go(index - 1)}>
            Back
          </button>
          <button type="button" class="primary" aria-disabled={atEnd} onClick={() => go(index + 1)}>
            Next
          </button>
        </div>
      )}
    </>
  );
}

export function Clash({ asked }: { asked: Asked | null }) {
  const { value, failure } = useCall("steps", asked, PAUSE_MS);
  useLit(value?.moves[0]?.spans);
  if (!value) return <Pending failure={failure} doing="Looking for the clues that clash…" />;
  return (
    <div class="clash">
      <p class="guide">{value.moves.length ? "The clues that clash are lit in the text." : value.outcome}</p>
      {value.moves.map((move) => (
        <section key={move.claim}>
          <h3>{move.claim}</h3>
          <Reasons lines={move.reasons} />
        </section>
      ))}
    </div>
  );
}
