import { useEffect, useState } from "preact/hooks";
import { useCall } from "../engine/hooks";
import type { Takes } from "../engine/protocol";
import { open } from "../keeping/desk";
import { fresh } from "../keeping/work";
import { closeDialog, Pending, Switch } from "./parts";

type Order = Takes<"invent">;

const KINDS: Record<Order["kind"], string> = {
  knights: "Knights and knaves",
  spies: "Knights, knaves and spies",
  werewolf: "Werewolves",
  detective: "Whodunit",
};
const LEVELS: Record<Order["level"], string> = { easy: "Easy", medium: "Medium", hard: "Hard" };

let lastWish: Omit<Order, "seed"> = { kind: "knights", people: 4, level: "easy" };

export function Invent() {
  const [wish, setWish] = useState(lastWish);
  const [order, setOrder] = useState<Order | null>(null);
  const made = useCall("invent", order);
  const change = (part: Partial<Order>) => {
    lastWish = { ...wish, ...part };
    setWish(lastWish);
    setOrder(null);
  };
  useEffect(() => {
    if (!made.value) return;
    closeDialog();
    open(fresh(`${KINDS[wish.kind]} (${wish.level})`, made.value, "play"));
  }, [made.value]);
  return (
    <div class="form">
      <label>
        <span class="label">Kind</span>
        <select
          value={wish.kind}
          onChange={(event) => change({ kind: event.currentTarget.value as Order["kind"] })}
        >
          {Object.entries(KINDS).map(([kind, words]) => (
            <option key={kind} value={kind}>
              {words}
            </option>
          ))}
        </select>
      </label>
      <label>
        <span class="label">People: {wish.people}</span>
        <input
          type="range"
          min={3}
          max={12}
          value={wish.people}
          onInput={(event) => change({ people: event.currentTarget.valueAsNumber })}
        />
      </label>
      <div>
        <span class="label">Difficulty</span>
        <Switch
          label="Difficulty"
          choices={LEVELS}
          chosen={wish.level}
          onChoose={(level) => change({ level })}
        />
      </div>
      <div aria-live="polite">{order && <Pending failure={made.failure} doing="Making a puzzle…" />}</div>
      {order && !made.failure ? (
        <button type="button" onClick={() => setOrder(null)}>
          Stop
        </button>
      ) : (
        <button type="button" class="primary" onClick={() => setOrder({ ...wish, seed: Date.now() })}>
          Make a puzzle
        </button>
      )}
    </div>
  );
}
