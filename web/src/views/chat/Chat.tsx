import { Page } from "@/components";

export default function Chat() {
  return <Page title="Chat" />;
}
