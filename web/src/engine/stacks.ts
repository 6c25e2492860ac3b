/** Gives the module new stacks of the engine's, by JavaScript Promise Integration. */

type Work = (...args: number[]) => unknown;

interface Integration {
  Suspending: new (work: Work) => WebAssembly.ImportValue;
  promising(work: Work): (...args: number[]) => Promise<unknown>;
}

const integration = WebAssembly as unknown as Partial<Integration>;

export const canWait: boolean = integration.Suspending !== undefined;

/** An import that the module waits for, or else `instead`. */
export function waitedFor(work: Work, instead: Work = (): number => 0): WebAssembly.ImportValue {
  return integration.Suspending ? new integration.Suspending(work) : instead;
}

/** An export that may wait. */
export function mayWait(work: Work): Work {
  return integration.promising?.(work) ?? work;
}

/** Of the stacks that promise integration makes. It cannot be measured from a script. */
const NEW_STACK_BYTES = 768 << 10;

/** Of this stack, as far as it is free. */
function freeBytes(): number {
  const kilobyte = Array<number>(128).fill(0);
  let count = 0;
  const descend = (): unknown => ++count < 2048 && !Reflect.apply(descend, null, kilobyte);
  try {
    descend();
  } catch {
    // The overflow is the measure.
  }
  return count << 10;
}

export interface Machine {
  call(work: number): unknown;
  stackPointer: WebAssembly.Global;
}

interface Turn {
  coroutine: number;
  end(): void;
  fail(cause: unknown): void;
}

export function stackImports(machine: () => Machine): WebAssembly.ModuleImports {
  const suspended = new Map<number, () => void>();
  const stackSize = canWait ? NEW_STACK_BYTES : freeBytes();
  let turn: Turn | undefined;

  /** Others move the stack pointer meanwhile. */
  async function leave(until: (back: () => void, fail: Turn["fail"]) => void): Promise<void> {
    const own: unknown = machine().stackPointer.value;
    await new Promise<void>(until);
    machine().stackPointer.value = own;
  }

  async function giveTurn(coroutine: number, begin: () => void): Promise<void> {
    const outer = turn;
    await leave((end, fail) => {
      turn = { coroutine, end, fail };
      begin();
    });
    turn = outer;
  }

  async function callOnNewStack(work: number): Promise<void> {
    // The caller is suspended first, or else each call would add to the worker's own stack.
    await undefined;
    await machine().call(work);
  }

  return {
    stack_size: (): number => stackSize,
    call_on_new_stack: waitedFor(callOnNewStack),
    start_coroutine: waitedFor((top, work) =>
      giveTurn(top, () => {
        machine().stackPointer.value = top;
        callOnNewStack(work).then(
          () => turn?.end(),
          (cause: unknown) => turn?.fail(cause),
        );
      }),
    ),
    resume_coroutine: waitedFor((top) =>
      giveTurn(top, () => {
        suspended.get(top)?.();
        suspended.delete(top);
      }),
    ),
    suspend_coroutine: waitedFor(() =>
      leave((back) => {
        if (turn) suspended.set(turn.coroutine, back);
        turn?.end();
      }),
    ),
  };
}
