// A hook for Node's module loader that gives each simulated tab its own copy of the page's modules.
//
// Node loads a module again if its URL has a new query. This hook passes the query on to the module's own imports: if
// `a.js?tab=2` imports `b.js`, it gets `b.js?tab=2`.

export async function resolve(specifier, context, nextResolve) {
  const resolved = await nextResolve(specifier, context);
  const query = /\?tab=\d+$/.exec(context.parentURL)?.[0] ?? '';
  return { ...resolved, url: resolved.url + query };
}
