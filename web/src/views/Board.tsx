/** The grid, with a button for each value of each cell. Tab enters it once, and arrow keys move within it. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell, Option, Shares, Table } from "../../generated/bridge";

/** A cell with more values than this hides those that are ruled out. */
const CROWD = 7;
const COLOURS = 6;
const CORNERS = { people: "Who", unknowns: "Unknown", statements: "Statement", rest: "Unknown" };

export type State = "settled" | "open" | "out";

interface Props {
  tables: Table[];
  possible: Record<string, string[]>;
  shares?: Shares["shares"];
  /** The cells to draw the eye to. */
  fresh?: string[];
  /** What a press on a value does, in words. */
  describe: (option: Option, state: State) => string;
  onPress: (cell: Cell, option: Option, state: State) => void;
}

export function Board({ tables, ...props }: Props) {
  const board = useRef<HTMLDivElement>(null);
  const chips = () =>
    [...(board.current?.querySelectorAll<HTMLElement>(".chip") ?? [])].filter((c) => c.offsetParent);
  const rove = (to?: EventTarget | null) => {
    const all = chips();
    const entry = all.find((chip) => chip === to) ?? all.find((chip) => chip.tabIndex === 0) ?? all[0];
    for (const chip of all)
      if (chip === entry || chip.tabIndex === 0) chip.tabIndex = chip === entry ? 0 : -1;
  };
  useLayoutEffect(() => rove());
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the events are those of the buttons inside
    <div
      class="board"
      ref={board}
      onFocusIn={({ target }) => rove(target)}
      onKeyDown={(e) => move(e, chips())}
    >
      {tables.map((table) =>
        table.kind === "rest" ? (
          <details key={table.kind} onToggle={() => rove()}>
            <summary>Other unknowns</summary>
            <Grid table={table} {...props} />
          </details>
        ) : (
          <Grid key={table.kind} table={table} {...props} />
        ),
      )}
    </div>
  );
}

function move(event: KeyboardEvent, chips: HTMLElement[]) {
  const index = chips.indexOf(event.target as HTMLElement);
  const here = chips[index]?.getBoundingClientRect();
  if (!here || event.altKey) return;
  const nearest = (others: HTMLElement[], sign: number) => {
    const placed = others.map((chip) => ({ chip, box: chip.getBoundingClientRect() }));
    const beyond = placed.filter(({ box }) => sign * (box.y - here.y) > here.height / 2);
    const distance = (box: DOMRect) => 100 * Math.abs(box.y - here.y) + Math.abs(box.x - here.x);
    return beyond.sort((a, b) => distance(a.box) - distance(b.box))[0]?.chip;
  };
  const moves: Record<string, () => HTMLElement | undefined> = {
    ArrowLeft: () => chips[index - 1],
    ArrowRight: () => chips[index + 1],
    ArrowUp: () => nearest(chips, -1),
    ArrowDown: () => nearest(chips, 1),
    Home: () => chips[0],
    End: () => chips.at(-1),
  };
  if (!moves[event.key]) return;
  event.preventDefault();
  moves[event.key]?.()?.focus();
}

function Grid({ table, ...props }: { table: Table } & Omit<Props, "tables">) {
  return (
    <>
      <table class={`${table.kind} ${table.columns.length > 1 ? "several" : ""}`}>
        <thead>
          <tr>
            {[CORNERS[table.kind], ...table.columns].map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((row) => (
            <tr key={row.cells[0]?.name}>
              <th scope="row">
                {row.label} {row.quote && <q>{row.quote}</q>}
              </th>
              {row.cells.map((cell, index) => (
                <td key={cell.name} data-column={table.columns[index]}>
                  <Values cell={cell} {...props} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {table.more > 0 && <p class="soft">{table.more.toLocaleString("en")} more rows are not shown.</p>}
    </>
  );
}

function Values({
  cell,
  possible,
  shares,
  fresh,
  describe,
  onPress,
}: { cell: Cell } & Omit<Props, "tables">) {
  const left = possible[cell.name] ?? [];
  const stateOf = ({ value }: Option): State =>
    !left.includes(value) ? "out" : left.length > 1 ? "open" : "settled";
  const hideOut = left.length === 1 || cell.options.length > CROWD;
  return (
    <div class={fresh?.includes(cell.name) ? "values fresh" : "values"} data-name={cell.name}>
      {cell.options.map((option, index) => {
        const state = stateOf(option);
        if (state === "out" && hideOut) return null;
        const share = state === "open" ? shares?.[cell.name]?.[option.value] : undefined;
        const words = describe(option, state) + (share ? ` (${share.label} of worlds)` : "");
        const hue = ["true", "false"].includes(option.value) ? option.value : index % COLOURS;
        return (
          <button
            key={option.value}
            type="button"
            tabIndex={-1}
            value={option.value}
            class={`chip ${state} hue-${hue}`}
            style={{ "--part": share?.part ?? 0 }}
            title={words}
            aria-label={words}
            onClick={() => onPress(cell, option, state)}
          >
            {option.word} {share && <small>{share.label}</small>}
          </button>
        );
      })}
    </div>
  );
}
