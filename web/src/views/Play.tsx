/** The puzzle without its answer. Only marks that follow are kept. */
import { useState } from "preact/hooks";
import type { Cell, Game, Hint, Option, Pick, Told } from "../../generated/bridge";
import { call } from "../engine/client";
import { type Failure, useCall } from "../engine/hooks";
import { setMarks, turnTo, work } from "../keeping/desk";
import { Board, type State } from "./Board";
import { dialog } from "./dialogs";
import { exportFile } from "./filing";
import { Icon, Pending, Switch } from "./parts";
import { Reasons } from "./reasons";

const TOOLS = { holds: "Mark as so", fails: "Rule out" };
const NEXT_HINT = ["Hint", "Stronger hint", "Show the reasoning", "Mark it for me"];

export function Play() {
  const { id, title, text, marks } = work.value;
  const { value, last, failure } = useCall("game", { text, marks });
  const [tool, setTool] = useState<keyof typeof TOOLS>("holds");
  const [told, setTold] = useState<Told>();
  const [strength, setStrength] = useState(0);
  const hint = useCall("hint", strength ? { text, marks } : null);
  const game = value ?? (failure ? undefined : last);
  if (!game) return <NoGame failure={failure} />;

  const record = (all: Pick[], news?: Told) => {
    setStrength(0);
    setTold(news);
    setMarks(all);
  };
  const press = async ({ name }: Cell, { value }: Option, state: State) => {
    if (state !== "open") return;
    const pick = { name, value, holds: tool === "holds" };
    const failed = (error: Error): Told => ({ judgement: "unknowable", message: error.message });
    setTold(undefined);
    const news = await call("mark", { text, pick }).catch(failed);
    const now = work.peek();
    if (now.id !== id || now.text !== text) return;
    if (news.judgement === "follows") record([...now.marks, pick], news);
    else setTold(news);
  };
  const moreHelp = () => {
    if (strength < NEXT_HINT.length - 1) setStrength(strength + 1);
    else if (hint.value) record([...marks, ...hint.value.marks]);
    setTold(undefined);
  };
  const [solved, shownHint] = [game.solution.length > 0, strength ? hint.value : undefined];
  return (
    <div class="columns play">
      <Clues title={title} game={game} lit={shownHint?.uses ?? []} />
      <section class="card table" aria-label="Your grid">
        <div class="bar">
          <Switch label="A press on a value will" choices={TOOLS} chosen={tool} onChoose={setTool} />
          <span class="score">
            <span>
              {game.found} of {game.goal} found
            </span>
            <progress aria-label="Found so far" value={game.found} max={game.goal || 1} />
          </span>
        </div>
        <div class="panel">
          <Board
            tables={game.board}
            possible={game.known}
            describe={({ says }, state) =>
              `${{ open: TOOLS[tool], settled: "Found", out: "Ruled out" }[state]}: ${says}`
            }
            onPress={press}
          />
        </div>
        <div class={`coach ${solved ? "solved" : (told?.judgement ?? (strength ? "hinting" : ""))}`}>
          <div role="status">
            {solved && <h3>Solved!</h3>}
            {game.solution.map((line) => (
              <p class="verdict">{line}</p>
            ))}
            {told && !solved && <p>{told.message}</p>}
            {!told && strength > 0 && (
              <HintText strength={strength} hint={shownHint} failure={hint.failure} />
            )}
            {!told && !strength && !solved && <p>{opening(game)}</p>}
          </div>
          <div class="row">
            {solved ? (
              <button type="button" class="primary" onClick={() => (dialog.value = "invent")}>
                Another puzzle
              </button>
            ) : (
              <button type="button" aria-disabled={shownHint === null} onClick={moreHelp}>
                <Icon name="bulb" /> {NEXT_HINT[strength]}
              </button>
            )}
            {marks.length > 0 && (
              <>
                <button type="button" class="quiet" onClick={() => record(marks.slice(0, -1))}>
                  Undo
                </button>
                <button type="button" class="quiet" onClick={() => record([])}>
                  Start again
                </button>
              </>
            )}
          </div>
        </div>
      </section>
    </div>
  );
}

function opening({ goal }: Game): string {
  return goal
    ? "Read the clues, then pick a value that you are sure of."
    : "These clues settle nothing outright.";
}

function HintText({ strength, hint, failure }: { strength: number; hint?: Hint | null; failure?: Failure }) {
  if (hint === undefined) return <Pending failure={failure} />;
  if (hint === null) return <p>Nothing more follows from the clues.</p>;
  if (strength === 1) return <p>{hint.where}</p>;
  return (
    <>
      <p>{hint.what}</p>
      {strength > 2 && <Reasons lines={hint.why} />}
    </>
  );
}

function Clues({ title, game, lit }: { title: string; game: Game; lit: string[] }) {
  return (
    <section class="card clues" aria-label="Clues">
      <h2>{title}</h2>
      <p class="setting">{game.setting.join(" ")}</p>
      {game.rules.length > 0 && (
        <details>
          <summary>Rules and definitions</summary>
          {game.rules.map((rule) => (
            <p>{rule}</p>
          ))}
        </details>
      )}
      <ul>
        {game.clues.map(({ name, speaker, text }) => {
          const words = speaker ? <q>{text}</q> : text;
          return (
            <li key={name}>
              <strong class={speaker ? "" : "label"}>{speaker || "Fact"}</strong>
              <span>{lit.includes(name) ? <mark>{words}</mark> : words}</span>
            </li>
          );
        })}
      </ul>
      {game.questions.map((question) => (
        <p class="question">{question}</p>
      ))}
      <button type="button" class="quiet" onClick={() => exportFile("sheet")}>
        Download as a worksheet
      </button>
    </section>
  );
}

function NoGame({ failure }: { failure?: Failure }) {
  return (
    <section class="card lone" aria-label="Game">
      <div role="status">
        <Pending failure={failure} doing="Setting out the puzzle…" />
      </div>
      {failure && !failure.retry && (
        <div class="row">
          <button type="button" class="primary" onClick={() => (dialog.value = "invent")}>
            Make a puzzle
          </button>
          <button type="button" onClick={() => turnTo("write")}>
            Back to the text
          </button>
        </div>
      )}
    </section>
  );
}
