// A widget's code reaches the page as text, with no address against which "./dom.js" could be found.
// So each module is given an address here, and its imports are pointed at the others'.

const IMPORT = /(?<=^import [^;]* from ")\.\/(.+?)(?=";)/gm;

export async function link(sources, entry) {
  // By source, so that a page's tables share one copy, and a kernel with newer code gets its own.
  globalThis.hokmModules ??= new Map();
  const addresses = globalThis.hokmModules;

  function address(name) {
    const linked = sources[name].replace(IMPORT, (_, imported) => address(imported));
    const source = `${linked}//# sourceURL=hokm-tutor/${name}`; // its name in an error's trace
    if (!addresses.has(source)) addresses.set(source, URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    return addresses.get(source);
  }

  return (await import(address(entry))).default;
}
