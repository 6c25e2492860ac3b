/** Takes out of the module what wasm-bindgen has left there for a tool that is not run. */

const [HEADER, CUSTOM, EXPORTS] = [8, 0, 7];

function encoded(number: number): number[] {
  return number < 128 ? [number] : [(number & 127) | 128, ...encoded(number >>> 7)];
}

export function trimmed(module: Buffer): Buffer<ArrayBuffer> {
  let at = HEADER;
  const number = (): number => {
    const byte = module.readUint8(at++);
    return byte < 128 ? byte : (byte & 127) + 128 * number();
  };
  const take = (length: number): Buffer => {
    at += length;
    return module.subarray(at - length, at);
  };
  const ownExports = (): Buffer => {
    const entries = Array.from({ length: number() }, () => {
      const [start, name] = [at, take(number()).toString(), take(1), number()];
      return /^(falken_|memory$|__stack_pointer$)/.test(name) ? [module.subarray(start, at)] : [];
    }).flat();
    return Buffer.concat([Buffer.from(encoded(entries.length)), ...entries]);
  };
  const kept = [module.subarray(0, HEADER)];
  while (at < module.length) {
    const [kind, length] = [number(), number()];
    const body = kind === EXPORTS ? ownExports() : take(length);
    if (kind !== CUSTOM) kept.push(Buffer.from([kind, ...encoded(body.length)]), body);
  }
  return Buffer.concat(kept);
}
