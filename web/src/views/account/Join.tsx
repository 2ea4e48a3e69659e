import { useEffect, useState } from "preact/hooks";
import { api, type Schemas } from "@/api";
import { Checkbox, Dialog, ErrorNote, Form, Loading, TextField, toast, useAction } from "@/components";

const codeIn = (linkOrCode: string) => /code=(\w+)/.exec(linkOrCode)?.[1] ?? linkOrCode;

export function Join({ given, onClose }: { given: string; onClose(): void }) {
  const [typed, setTyped] = useState(given);
  const [invitation, setInvitation] = useState<Schemas["Invitation"] | undefined>(undefined);
  const [accepted, setAccepted] = useState(false);
  const code = codeIn(typed);
  const opening = useAction(async () => setInvitation(await api.post("/workspaces/invitation", { body: { code } })));
  useEffect(() => {
    if (given) opening.run();
  }, []);

  if (!invitation) {
    return (
      <Dialog title="Join a workspace" onClose={onClose}>
        {given && opening.busy ? (
          <Loading />
        ) : (
          <Form submit="Continue" onSubmit={opening.run} onCancel={onClose}>
            <TextField label="Invitation link or code" required autofocus value={typed} onValue={setTyped} />
            <ErrorNote error={opening.error} />
          </Form>
        )}
      </Dialog>
    );
  }

  const { workspace, disclosure } = invitation;
  async function join(): Promise<void> {
    await api.post("/workspaces/join", { body: { code, accept_disclosure: accepted } });
    onClose();
    toast(`You joined ${workspace.name}. Switch to it to use it.`);
  }
  const admins = workspace.members.filter((member) => member.role === "admin").map((member) => member.email);
  return (
    <Dialog title={`Join ${workspace.name}?`} onClose={onClose}>
      <p class="account-text">
        Run by <strong>{admins.join(", ")}</strong>.
      </p>
      <ul class="stack tight">
        {disclosure.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      <Form submit="Join" disabled={!accepted} onSubmit={join} onCancel={onClose}>
        <Checkbox
          label="I understand that admins can read my facts in this workspace"
          value={accepted}
          onValue={setAccepted}
        />
      </Form>
    </Dialog>
  );
}
