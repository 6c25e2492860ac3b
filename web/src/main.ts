/** Loads the course, and opens the activity or the link that the address names. */

import { type Activity, baseName, type Course, SCRATCH } from "./course.ts";
import { button, byId, type Child, fill, html } from "./dom.ts";
import { compile, Refusal } from "./engine/engine.ts";
import { isLink, openLink, type Shared } from "./sharing.ts";
import { showHelp } from "./views/help.ts";
import { Workbench } from "./workbench.ts";
import { recall, remember, Workspace } from "./workspace.ts";

const GROUPS = { assignment: "Assignments", lesson: "Lessons", scratch: "Your own" };
const DAMAGED = "That link is damaged, or was cut short. This is your own work.";

const chooser = byId("activity") as HTMLSelectElement;
/** So that what the browser would not keep outlasts a look at another activity. */
const unsaved = new Map<string, Workspace>();
let opened = new AbortController();

function banner(id: string, ...children: Child[]): void {
  fill(byId(id), ...children);
  byId(id).hidden = children.length === 0;
}

function goTo(activity: Activity): void {
  location.hash = encodeURIComponent(activity.id);
}

/** Under new names, in the scratch pad, where they can take the place of nothing. */
function keepCopies(shared: Workspace, paths: string[]): void {
  const scratch = new Workspace(SCRATCH);
  for (const path of paths) {
    let count = 1;
    const name = (): string => `shared${count}_${baseName(path)}`;
    while (scratch.read(name()) !== undefined) count++;
    scratch.write(name(), shared.read(path) ?? "");
  }
  if (scratch.unsaved.size > 0) unsaved.set(SCRATCH.id, scratch);
  goTo(SCRATCH);
}

function sharedWorkspace(own: Activity, { files }: Shared): Workspace {
  const activity = { ...own, files: { ...own.files, ...Object.fromEntries(files) } };
  const workspace = new Workspace(activity, location.hash);
  const paths = files.map(([path]) => path);
  banner(
    "notice",
    html(
      "span",
      {},
      "This code came in a link. It has not been run, and your own work is untouched.",
    ),
    button("Keep a copy", () => keepCopies(workspace, paths)),
    button("Back to my work", () => goTo(own)),
  );
  return workspace;
}

function warnOfUnsaved(workspace: Workspace): void {
  const { id } = workspace.activity;
  const names = [...workspace.unsaved].join(", ");
  if (!workspace.isShared && names) unsaved.set(id, workspace);
  else if (!workspace.isShared) unsaved.delete(id);
  const warning = `This browser will not keep ${names}: its storage is full or turned off. Download your work before you leave.`;
  banner("alarm", ...(names ? [warning] : []));
}

async function open(course: Course): Promise<void> {
  opened.abort();
  opened = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const { signal } = opened;
  const { hash } = location;
  const shared = isLink(hash) ? openLink(hash) : undefined;
  const named = (id?: string): Activity | undefined => course.activities.find((it) => it.id === id);
  const activity = shared
    ? (named(shared.activity) ?? SCRATCH)
    : (course.activities.find((it) => hash === `#${encodeURIComponent(it.id)}`) ??
      named(recall("activity")) ??
      course.activities[0] ??
      SCRATCH);
  banner("notice", ...(isLink(hash) ? [DAMAGED] : []));
  const workspace = shared
    ? sharedWorkspace(activity, shared)
    : (unsaved.get(activity.id) ?? new Workspace(activity));
  if (!shared) remember("activity", activity.id);
  // So that Back comes here, and not to whatever is remembered by then.
  if (!hash) history.replaceState(null, "", `#${encodeURIComponent(activity.id)}`);
  chooser.value = activity.id;
  document.title = `${activity.title} · falken`;
  workspace.follow(signal);
  workspace.onChange(() => signal.aborted || warnOfUnsaved(workspace));
  warnOfUnsaved(workspace);

  const workbench = new Workbench(workspace, signal);
  const first = shared?.files[0]?.[0];
  if (first && workspace.listed().includes(first)) workbench.code.tabs.choose(first);
  delete document.body.dataset.ready;
  await workbench.warmUp().catch((cause: unknown) => {
    if (!signal.aborted) throw cause;
  });
  if (signal.aborted) return;
  document.body.dataset.ready = "";
  performance.mark("ready");
}

function offerChoices({ activities }: Course): void {
  for (const [kind, label] of Object.entries(GROUPS)) {
    const options = activities
      .filter((it) => it.kind === kind)
      .map((it) => html("option", { value: it.id }, it.title));
    if (options.length > 0) chooser.append(html("optgroup", { label }, ...options));
  }
  chooser.addEventListener("change", () => goTo({ ...SCRATCH, id: chooser.value }));
}

function offerThemes(): void {
  const { dataset } = document.documentElement;
  dataset.theme = recall("theme") ?? "";
  byId("theme").addEventListener("click", () => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = isDark ? "light" : "dark";
    remember("theme", dataset.theme);
  });
}

function fail(cause: unknown): void {
  const advice = "It needs a current browser, and a web server: it cannot run from a folder.";
  const text = cause instanceof Refusal ? cause.message : `${cause}. ${advice}`;
  banner("alarm", `The playground could not start. ${text}`);
}

async function start(): Promise<void> {
  compile().catch(fail);
  offerThemes();
  byId("help").addEventListener("click", showHelp);
  byId("task-toggle").addEventListener("click", () => {
    byId("task-toggle").ariaPressed = String(!byId("main").classList.toggle("no-task"));
  });
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
  const course: Course = await (await fetch("course.json")).json();
  course.activities.push(SCRATCH);
  offerChoices(course);
  addEventListener("hashchange", () => open(course).catch(fail));
  await open(course);
  // Without it the page still works, though not offline.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch(fail);
