/** Small pieces that several views use. */
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Failure } from "../engine/hooks";

const PATHS = {
  book: "M4 5.5A1.5 1.5 0 0 1 5.5 4H19v13H5.5A1.5 1.5 0 0 0 4 18.5zM4 18.5A1.5 1.5 0 0 0 5.5 20H19M8 8h7",
  bulb: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  dot: "M12 11v6M12 7v.1",
  down: "m7 10 5 5 5-5",
  folder: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  link: "M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3a4 4 0 0 0 5.7 5.7l1-1",
  pen: "m4 20 1-4L16 5l3 3L8 19z",
  plus: "M12 5v14M5 12h14",
  warn: "M12 6v8M12 18v.1",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Close({ label = "Close", onClick }: { label?: string; onClick: () => void }) {
  return (
    <button type="button" class="quiet square" aria-label={label} onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}

/** The engine's words, in which backticks mark code. */
export function Words({ text }: { text: string }) {
  return <>{text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

/** What stands in for a result that has not come. */
export function Pending({ failure, doing = "Working…" }: { failure?: Failure; doing?: string }) {
  if (!failure) return <p class="pending">{doing}</p>;
  return (
    <div class="failure">
      <p>
        <Words text={failure.words.charAt(0).toUpperCase() + failure.words.slice(1)} />
      </p>
      {failure.retry && (
        <button type="button" onClick={failure.retry}>
          Try again
        </button>
      )}
    </div>
  );
}

interface SwitchProps<T> {
  label: string;
  choices: Record<T & string, string>;
  chosen: T;
  onChoose: (choice: T) => void;
  look?: "switch" | "tabs";
}

export function Switch<T extends string>({
  label,
  choices,
  chosen,
  onChoose,
  look = "switch",
}: SwitchProps<T>) {
  return (
    <fieldset class={look} aria-label={label}>
      {(Object.keys(choices) as T[]).map((choice) => (
        <button key={choice} type="button" aria-pressed={choice === chosen} onClick={() => onChoose(choice)}>
          {choices[choice]}
        </button>
      ))}
    </fieldset>
  );
}

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. A form with `method="dialog"` closes it, and so does `closeDialog`. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={wide ? "wide" : ""} aria-labelledby={id} closedby="any" onClose={onClose}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <Close onClick={closeDialog} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

/** The browser then gives the focus back to what opened it. */
export function closeDialog() {
  document.querySelector("dialog")?.close();
}

export function Menu({ label, items }: { label: string; items: Record<string, () => void> }) {
  const id = useId();
  return (
    <>
      <button type="button" class="quiet menu-button" popovertarget={id}>
        {label} <Icon name="down" />
      </button>
      <div id={id} class="menu" popover="auto">
        {Object.entries(items).map(([words, run]) => (
          <button key={words} type="button" popovertarget={id} popovertargetaction="hide" onClick={run}>
            {words}
          </button>
        ))}
      </div>
    </>
  );
}
