const { setTimeout: sleep } = require('node:timers/promises');

/** Resolves to the first truthy result of `check`. The limit is generous, as it only matters on a failure. */
async function waitFor(what, check, limitMs = 120_000) {
	const deadline = Date.now() + limitMs;
	for (;;) {
		const result = await check();
		if (result) return result;
		if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
		await sleep(150);
	}
}

module.exports = { waitFor };
