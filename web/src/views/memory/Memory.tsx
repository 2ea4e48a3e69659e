import { Page } from "@/components";

export default function Memory() {
  return <Page title="Memory" />;
}
