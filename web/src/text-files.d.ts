declare module "*.clj" {
  const text: string;
  export default text;
}

declare module "@nextjournal/lezer-clojure" {
  export const parser: import("@lezer/lr").LRParser;
}
