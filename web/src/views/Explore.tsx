/** Under the answer: the grid, the steps, the picture and the author's check. */
import { useState } from "preact/hooks";
import type { Answer, Span } from "../../generated/bridge";
import { useCall } from "../engine/hooks";
import { GridView } from "./GridView";
import { type Asked, type Claim, useLit } from "./inquiry";
import { Icon, Pending, Switch } from "./parts";
import { Clash, Steps } from "./reasons";

/** Dearer work waits for a pause in the typing. */
const PAUSE_MS = 250;
const TABS = { grid: "Grid", steps: "Steps", picture: "Picture", check: "Check" };
const ICONS = { good: "check", doubt: "warn", plain: "dot" } as const;

interface Props {
  asked: Asked;
  answer: Answer;
  /** Whether `answer` is of an earlier text, or of other suppositions. */
  stale: boolean;
  onSuppose: (claims: Claim[]) => void;
  onAdd: (lines: string) => void;
}

export function Explore({ asked, answer, stale, onSuppose, onAdd }: Props) {
  const [tab, setTab] = useState<keyof typeof TABS>("grid");
  const [now, clash] = [stale ? null : asked, answer.status === "impossible"];
  return (
    <section class="card explore" aria-label="Details">
      <Switch look="tabs" label="View" choices={TABS} chosen={tab} onChoose={setTab} />
      {stale && <span class="badge outdated">Out of date</span>}
      <div class={stale ? "panel stale" : "panel"} aria-hidden={stale}>
        {clash && (tab === "grid" || tab === "steps") && <Clash asked={now} />}
        {!clash && tab === "grid" && <GridView asked={now} answer={answer} onSuppose={onSuppose} />}
        {!clash && tab === "steps" && <Steps asked={now} answer={answer} />}
        {tab === "picture" && <Picture asked={now} />}
        {tab === "check" && <Check asked={now} onAdd={onAdd} />}
      </div>
    </section>
  );
}

function Picture({ asked }: { asked: Asked | null }) {
  const { value, failure } = useCall("export", asked && { ...asked, kind: "svg", title: "" }, PAUSE_MS);
  if (!value) return <Pending failure={failure} doing="Drawing…" />;
  // As an image, an SVG can run nothing and fetch nothing.
  const source = `data:image/svg+xml,${encodeURIComponent(value)}`;
  return <img class="picture" src={source} alt="Who says what about whom. The grid has the same in words." />;
}

function Check({ asked, onAdd }: { asked: Asked | null } & Pick<Props, "onAdd">) {
  const { value, failure } = useCall("check", asked && { text: asked.text }, PAUSE_MS);
  const [pointed, point] = useState<{ text?: string; spans: Span[] }>();
  useLit(pointed?.text === asked?.text ? pointed?.spans : undefined);
  if (!value) return <Pending failure={failure} doing="Checking…" />;
  return (
    <ul class="findings">
      {value.map(({ tone, title, detail, items }) => (
        <li key={title} class={tone}>
          <Icon name={ICONS[tone]} />
          <div>
            <h3>{title}</h3>
            <p class="soft">{detail}</p>
            {items.map(({ text, spans, new: addable }) =>
              addable ? (
                <button type="button" class="item" aria-label={`Add: ${text}`} onClick={() => onAdd(text)}>
                  <Icon name="plus" /> {text}
                </button>
              ) : spans.length ? (
                <button type="button" class="item" onClick={() => point({ text: asked?.text, spans })}>
                  {text}
                </button>
              ) : (
                <p class="item">{text}</p>
              ),
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
