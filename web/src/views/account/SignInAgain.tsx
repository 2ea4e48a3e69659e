import { render } from "preact";
import { useState } from "preact/hooks";
import { onReset } from "@/api";
import { Button, Dialog, Form, TextField } from "@/components";
import { announce } from "@/store/changes";
import { signIn, signOut } from "./auth";
import { account } from "./remembered";

// Outside the shell's tree, so that the open view and its drafts stay as they are.
const host = document.body.appendChild(document.createElement("div"));
const close = () => render(null, host);
onReset(close);

function SignInAgain() {
  const [password, setPassword] = useState("");
  const email = account.value?.email ?? "";
  async function submit(): Promise<void> {
    await signIn(email, password);
    close();
    await announce("data");
  }
  const leave = (
    <Button variant="ghost" onClick={signOut}>
      Sign out
    </Button>
  );
  return (
    <Dialog title="Sign in again" onClose={close}>
      <p>Your sign-in has ended. What you typed is still there.</p>
      <Form submit="Sign in" onSubmit={submit} actions={leave}>
        <TextField label="Email address" type="email" autocomplete="username" readOnly value={email} onValue={String} />
        <TextField
          label="Password"
          type="password"
          autocomplete="current-password"
          required
          autofocus
          value={password}
          onValue={setPassword}
        />
      </Form>
    </Dialog>
  );
}

export const askToSignInAgain = () => render(<SignInAgain />, host);
