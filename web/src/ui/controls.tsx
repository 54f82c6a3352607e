/** Small controls that several parts of the page use. */

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface ButtonProps {
  icon?: LucideIcon;
  label: string;
  /** "icon" shows no label; "shrinks" drops it on a narrow screen. */
  look?: string;
  disabled?: boolean;
  onClick: () => unknown;
}

export function Button({ icon: Icon, label, look = "", disabled, onClick }: ButtonProps) {
  const title = look.includes("icon") ? label : undefined;
  return (
    <button
      type="button"
      class={`button ${look}`}
      {...{ title, disabled }}
      onClick={() => void onClick()}
    >
      {Icon && <Icon aria-hidden="true" />}
      <span>{label}</span>
    </button>
  );
}

interface MenuProps extends Pick<ButtonProps, "label" | "look"> {
  icon: LucideIcon;
  children: (close: () => void) => ComponentChildren;
}

/** A button that opens a panel, which closes on Escape or when attention goes elsewhere. */
export function Menu({ icon: Icon, label, look = "", children }: MenuProps) {
  const details = useRef<HTMLDetailsElement>(null);
  const close = () => {
    details.current!.open = false;
    details.current!.querySelector("summary")!.focus();
  };
  useEffect(() => {
    const listening = new AbortController();
    const closeIfOutside = ({ target }: Event) => {
      if (!details.current?.contains(target as Node)) details.current?.removeAttribute("open");
    };
    for (const event of ["pointerdown", "focusin"])
      addEventListener(event, closeIfOutside, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <details class="menu" ref={details} onKeyDown={({ key }) => key === "Escape" && close()}>
      <summary class={`button ${look}`}>
        <Icon aria-hidden="true" />
        <span>{label}</span>
      </summary>
      <div class="panel">{children(close)}</div>
    </details>
  );
}

/** Without a fraction, it shows that the end is not known. */
export function Meter({ label, fraction }: { label: string; fraction?: number }) {
  const known = fraction !== undefined;
  return (
    <div
      class="meter"
      role="progressbar"
      aria-label={label}
      aria-valuenow={known ? Math.floor(fraction * 100) : undefined}
    >
      <div class={known ? "" : "endless"} style={known ? { scale: `${fraction} 1` } : {}} />
    </div>
  );
}
