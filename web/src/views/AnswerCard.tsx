/** The answer, or why there is none. Its `status` region is empty unless it speaks of the present text. */
import type { Analysis, Answer, Remark, Span } from "../../generated/bridge";
import type { Failure } from "../engine/hooks";
import { dialog } from "./dialogs";
import { convert } from "./filing";
import type { Claim } from "./inquiry";
import { Close, Pending, Words } from "./parts";

const REMARKS = 8;
const BADGES = { unique: "One world", open: "Several worlds", impossible: "No world" };

type Go = (span: Span, insert?: string) => void;

interface Props {
  blank: boolean;
  analysis?: Analysis;
  last?: Analysis;
  failure?: Failure;
  supposed: Claim[];
  onSuppose: (claims: Claim[]) => void;
  onGo: Go;
}

export function AnswerCard({ blank, analysis, last, failure, supposed, onSuppose, onGo }: Props) {
  const waiting = !blank && !analysis && !failure;
  const shown = waiting ? last : analysis;
  const status = analysis?.answer?.status;
  return (
    <section class="card answer" aria-label="Answer">
      <div class="heading">
        <h2 class="label">{supposed.length ? "Answer, with what you suppose" : "Answer"}</h2>
        {status && <span class={`badge ${status}`}>{BADGES[status]}</span>}
        {waiting && <span class="badge">Working…</span>}
      </div>
      <div role="status" aria-busy={waiting}>
        {blank && <p class="verdict">Write a puzzle, or paste one. Its answer appears here as you type.</p>}
        {analysis && <Outcome analysis={analysis} />}
        {!analysis && failure && <Pending failure={failure} />}
      </div>
      {waiting && (
        <div class="stale placeholder" inert>
          {last && <Outcome analysis={last} />}
        </div>
      )}
      {blank && (
        <button type="button" class="primary" onClick={() => (dialog.value = "gallery")}>
          Start from an example
        </button>
      )}
      {supposed.length > 0 && (
        <Suppositions words={shown?.answer?.supposed ?? []} {...{ supposed, onSuppose }} />
      )}
      {shown && (
        <div class={waiting ? "notes stale" : "notes"} inert={waiting}>
          <Remarks tone="bad" remarks={shown.problems} onGo={onGo} />
          <Remarks tone="doubt" remarks={shown.warnings} onGo={onGo} />
          {shown.ignored.length > 0 && <h3 class="label">Passed over</h3>}
          <Remarks tone="plain" remarks={shown.ignored} onGo={onGo} />
          {shown.convertible && (
            <button type="button" onClick={convert}>
              Convert to .puzzle text
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function Outcome({ analysis: { answer, problems } }: { analysis: Analysis }) {
  if (answer) return <Lines answer={answer} />;
  const [first, things] = [problems[0], problems.length > 1 ? `${problems.length} things` : "one thing"];
  return (
    <p class="verdict">
      No answer yet: {things} to fix.
      <span class="unseen">
        {" "}
        Line {first?.line || 1}: {first?.cause}
      </span>
    </p>
  );
}

function Lines({ answer }: { answer: Answer }) {
  return (
    <>
      {answer.judge && (
        <p class="judge">
          The judge’s line <samp>{answer.judge}</samp>
        </p>
      )}
      {answer.lines.map((line) => (
        <p class="verdict">{line}</p>
      ))}
      {answer.follows && <p class="follows">{answer.follows}</p>}
    </>
  );
}

function Suppositions({
  words,
  supposed,
  onSuppose,
}: { words: string[] } & Pick<Props, "supposed" | "onSuppose">) {
  return (
    <div class="suppositions">
      <span class="label">Supposing</span>
      {supposed.map((claim, index) => {
        const plain = typeof claim === "string" ? claim : `${claim.name} is ${claim.value}`;
        const said = (words.length === supposed.length && words[index]) || plain;
        return (
          <span key={JSON.stringify(claim)} class="supposition">
            {said}
            <Close
              label={`Stop supposing: ${said}`}
              onClick={() => onSuppose(supposed.toSpliced(index, 1))}
            />
          </span>
        );
      })}
      <button type="button" class="quiet" onClick={() => onSuppose(supposed.slice(0, -1))}>
        Undo
      </button>
    </div>
  );
}

function Remarks({ tone, remarks, onGo }: { tone: string; remarks: Remark[]; onGo: Go }) {
  if (!remarks.length) return null;
  return (
    <ul class={`remarks ${tone}`}>
      {remarks.slice(0, REMARKS).map(({ span, line, cause, hint, fix }) => (
        <li>
          <button type="button" class="place" onClick={() => onGo(span)}>
            Line {line || 1}
          </button>
          <div>
            <p>
              <Words text={cause} />
            </p>
            <p class="soft">
              <Words text={hint} />
            </p>
          </div>
          {fix && (
            <button type="button" onClick={() => onGo(span, fix)}>
              Use “{fix}”
            </button>
          )}
        </li>
      ))}
      {remarks.length > REMARKS && <li class="soft">The rest are underlined in the text.</li>}
    </ul>
  );
}
