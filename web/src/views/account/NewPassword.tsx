import { TextField } from "@/components";
import { MAX_PASSWORD, MIN_PASSWORD } from "./auth";

export function NewPassword(props: { label: string; value: string; onValue(value: string): void }) {
  return (
    <TextField
      {...props}
      type="password"
      autocomplete="new-password"
      required
      minLength={MIN_PASSWORD}
      pattern={`.{0,${MAX_PASSWORD}}`}
      hint={`${MIN_PASSWORD} to ${MAX_PASSWORD} characters.`}
    />
  );
}
