import type { ComponentChildren } from "preact";
import { useAction } from "./action";
import { Button } from "./Button";
import { ErrorNote } from "./ErrorNote";

interface FormProps {
  /** If it throws, the error is shown and everything typed stays. */
  onSubmit(): unknown;
  submit: string;
  onCancel?(): void;
  danger?: boolean;
  disabled?: boolean;
  /** More buttons, after Submit and Cancel. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ onSubmit, submit, onCancel, danger, disabled, actions, children }: FormProps) {
  const action = useAction(onSubmit);
  function submitted(event: Event): void {
    event.preventDefault();
    action.run();
  }
  return (
    <form class="stack" onSubmit={submitted}>
      {children}
      <ErrorNote error={action.error} />
      <div class="row">
        <Button type="submit" variant={danger ? "danger" : "primary"} busy={action.busy} disabled={disabled}>
          {submit}
        </Button>
        {onCancel && (
          <Button variant="ghost" onClick={onCancel}>
            Cancel
          </Button>
        )}
        {actions}
      </div>
    </form>
  );
}
