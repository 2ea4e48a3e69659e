import { KeyRound, MailCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { Card, Form, toast } from "@/components";
import { follow } from "./auth";
import { type MailLink, mailLink } from "./mailLink";
import { NewPassword } from "./NewPassword";

/** A link never signs anyone in by itself: it could be someone else's, sent to collect what is typed next. */
export function FromMail({ link }: { link: MailLink }) {
  const [password, setPassword] = useState("");
  const dismiss = () => {
    mailLink.value = undefined;
  };
  async function submit(): Promise<void> {
    await follow(link, password);
    dismiss();
    if (password) toast("Your password is changed.");
  }
  const { resetsPassword } = link;
  return (
    <Card
      title={resetsPassword ? "Choose a new password" : "Address confirmed"}
      icon={resetsPassword ? KeyRound : MailCheck}
    >
      <p class="account-text">
        This signs you in as <strong>{link.email}</strong>. Go on only if that address is yours.
      </p>
      <Form submit={resetsPassword ? "Save and sign in" : "Sign in"} onSubmit={submit} onCancel={dismiss}>
        {resetsPassword && <NewPassword label="New password" value={password} onValue={setPassword} />}
      </Form>
    </Card>
  );
}
