import type { Feature } from "@/shell/feature";

export default {
  views: [{ path: "about", title: "About", load: () => import("./Documents") }],
} satisfies Feature;
