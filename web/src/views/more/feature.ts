import type { Feature } from "@/shell/feature";

export default { views: [{ path: "more", title: "More", load: () => import("./More") }] } satisfies Feature;
