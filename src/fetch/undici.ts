import type * as Undici from 'undici';

const isDispatcherSlot = (symbol: symbol): boolean =>
	symbol.description?.startsWith('undici.globalDispatcher') ?? false;

/** Loading undici makes its agent the global dispatcher, which breaks the host's own `fetch`. */
function loadLeavingGlobalsAlone(): typeof Undici {
	const globals = globalThis as unknown as Record<symbol, unknown>;
	const slots = (): symbol[] => Object.getOwnPropertySymbols(globals).filter(isDispatcherSlot);
	const before = new Map(slots().map((slot) => [slot, globals[slot]]));
	const undici = require('undici') as typeof Undici;
	for (const slot of slots()) globals[slot] = before.get(slot);
	return undici;
}

export const { Client, ProxyAgent } = loadLeavingGlobalsAlone();
