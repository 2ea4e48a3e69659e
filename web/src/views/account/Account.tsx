import "./account.css";
import { CloudOff } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { status } from "@/api";
import { EmptyState, Loading, Notice, Page } from "@/components";
import { route } from "@/shell/router";
import { BringData } from "./BringData";
import { DeleteAccount, Details } from "./Details";
import { FromMail } from "./FromMail";
import { Inspections } from "./Inspections";
import { mailLink } from "./mailLink";
import { account } from "./remembered";
import { SignIn } from "./SignIn";
import { Workspaces } from "./Workspaces";

function SignedOut() {
  if (!status.value) return <Loading />;
  if (!status.value.supabase) {
    return (
      <EmptyState icon={CloudOff} title="This server has no accounts">
        Everything you save stays in this browser. To turn accounts on, run <code>wolverine serve --accounts</code>.
      </EmptyState>
    );
  }
  return (
    <>
      {route.value.rest[0] === "join" && <Notice>Sign in or create an account to see your invitation.</Notice>}
      <SignIn />
    </>
  );
}

function forgetFailure(): void {
  if (mailLink.value === "failed") mailLink.value = undefined;
}

export default function Account() {
  const link = mailLink.value;
  useEffect(() => forgetFailure, []);
  if (link && link !== "failed") {
    return (
      <Page title="Account" class="account-narrow">
        <FromMail link={link} />
      </Page>
    );
  }
  const failed = link && (
    <Notice tone="danger">That link was used already or is out of date. Ask for a new one.</Notice>
  );
  if (!account.value) {
    return (
      <Page title="Account" lead="Have your memory, records and plan on every device." class="account-narrow">
        {failed}
        <SignedOut />
      </Page>
    );
  }
  return (
    <Page title="Account">
      {failed}
      <Details email={account.value.email} />
      {!account.value.workspace && <BringData />}
      <Workspaces />
      <Inspections />
      <DeleteAccount email={account.value.email} />
    </Page>
  );
}
