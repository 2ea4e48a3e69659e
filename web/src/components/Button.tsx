import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { toastError } from "./toast";

interface ButtonProps {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  small?: boolean;
  icon?: LucideIcon;
  /** Makes it a link. */
  href?: string;
  type?: "button" | "submit";
  busy?: boolean;
  disabled?: boolean;
  /** While a returned promise is pending the button is busy. If it rejects, the error is shown in a toast. */
  onClick?: () => unknown;
  class?: string;
  title?: string;
  autofocus?: boolean;
  "aria-label"?: string;
  "aria-pressed"?: boolean;
  "aria-expanded"?: boolean;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { variant = "secondary", small, icon: Icon, href, type = "button", busy, onClick, children, ...rest } = props;
  const [pending, setPending] = useState(false);
  const working = Boolean(busy) || pending;
  const classes = ["button", variant, small && "compact", props.class].filter(Boolean).join(" ");
  const content = (
    <>
      {working ? <span class="spinner" /> : Icon && <Icon />}
      {children}
    </>
  );

  // A busy button is not `disabled`, which would throw the keyboard's focus away.
  function click(event: Event): void {
    if (working) {
      event.preventDefault();
      return;
    }
    const outcome = onClick?.();
    if (outcome instanceof Promise) {
      setPending(true);
      outcome.catch(toastError).finally(() => setPending(false));
    }
  }

  return href ? (
    <a href={href} class={classes} aria-label={props["aria-label"]} title={props.title} onClick={click}>
      {content}
    </a>
  ) : (
    <button {...rest} type={type} class={classes} aria-disabled={working || undefined} onClick={click}>
      {content}
    </button>
  );
}

export function IconButton({ label, ...rest }: Omit<ButtonProps, "children"> & { icon: LucideIcon; label: string }) {
  return <Button variant="ghost" {...rest} class={`icon-only ${rest.class ?? ""}`} aria-label={label} title={label} />;
}

interface FileButtonProps extends Omit<ButtonProps, "onClick" | "href"> {
  accept?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ accept, multiple, onFiles, ...rest }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  function chosen({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = ""; // So that choosing the same file again counts as a change.
    if (files.length) onFiles(files);
  }
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden accept={accept} multiple={multiple} onChange={chosen} />
    </>
  );
}
