// Runs one build's nodes in a process of its own, so that it shares no heap or compiled code with another.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const { measure } = require('./measure');

function serve({ TestNode }) {
	const nodes = new Map();
	/** A job with the `name` of an earlier one goes on from its history. */
	async function run({ name, type = 'feedWatch', parameters, settings }) {
		const node = nodes.get(name) ?? new TestNode(type, parameters, settings);
		if (name) nodes.set(name, node);
		const { outputs, feeds, summary } = await node.run();
		const input = (outputs[0] ?? []).filter(({ json }) => json.ackToken);
		if (input.length > 0) await new TestNode('feedWatch', { operation: 'acknowledge' }).execute({ input });
		return { items: summary?.itemsOutput ?? 0, fault: feeds.find(({ ok }) => !ok)?.message };
	}
	process.on('message', async (job) => process.send(await measure(() => run(job))));
	process.on('disconnect', () => process.exit());
}

/** `engine` is the module that gives the build's `TestNode`. */
function startBuild(engine) {
	const child = fork(__filename, [engine]);
	return {
		/** Gives what `measure` does. */
		async run(job) {
			child.send(job);
			return (await once(child, 'message'))[0];
		},
		stop: () => child.disconnect(),
	};
}

if (require.main === module) serve(require(process.argv[2]));

module.exports = { startBuild };
