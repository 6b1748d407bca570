const { once } = require('node:events');
const { startBlog } = require('./support/blog');
const { startN8n } = require('./support/n8n-server');
const { startJsonEndpoint } = require('./support/stand-ins');
const { actionNode, renamed, webhookNode, withBranches } = require('./support/workflows');

let n8n;
beforeAll(async () => {
	n8n = await startN8n({ nodeArgs: ['--require', require.resolve('./support/host-probe')] });
});
afterAll(() => n8n?.stop());

const publishReader = (parameters, rest) =>
	n8n.api.createAndPublish(
		withBranches(webhookNode(), actionNode({ onlyNewItems: true, ...parameters }, rest)),
	);
const titlesOfNextRun = async (workflow) => {
	const execution = await n8n.api.runInProduction(workflow);
	expect(execution.error).toBeUndefined();
	return execution.titles('Items');
};

// First, while the package has been loaded but has never run.
test("loading and running the package leaves n8n's own fetch and dispatcher alone", async () => {
	const endpoint = await startJsonEndpoint(() => ({}));
	const probe = async () => {
		n8n.child.send({ postTo: endpoint.url });
		return (await once(n8n.child, 'message'))[0];
	};
	const untouched = { packageLoaded: true, fetchReplaced: false, dispatcherReplaced: false, post: 200 };
	expect(await probe()).toEqual(untouched);
	const blog = await startBlog(['One']);
	expect(await titlesOfNextRun(await publishReader({ feedUrls: blog.url }))).toEqual(['One']);
	expect(await probe()).toEqual(untouched);
});

test('each post is output once, across runs, a restart and a rename', async () => {
	const blog = await startBlog(['One', 'Two']);
	const workflow = await publishReader({ feedUrls: blog.url });
	expect(await titlesOfNextRun(workflow)).toEqual(['Two', 'One']);
	expect(await titlesOfNextRun(workflow)).toEqual([]);

	blog.publish('Three');
	await n8n.restart();
	expect(await titlesOfNextRun(workflow)).toEqual(['Three']);

	blog.publish('Four');
	await n8n.api.update(workflow.id, renamed(workflow, 'Feed Watch', 'My Feeds'));
	await n8n.api.publish(workflow.id);
	expect((await n8n.api.runInProduction(workflow)).titles('My Feeds')).toEqual(['Four']);
});

test('each output reaches its own branch, also when there is no item', async () => {
	const [blog, broken] = [await startBlog(['One']), await startBlog([], { status: 404 })];
	const workflow = await publishReader({ feedUrls: `${blog.url}\n${broken.url}` });

	const first = await n8n.api.runInProduction(workflow);
	expect(first.rows('Items')).toMatchObject([{ type: 'item', title: 'One', feedUrl: blog.url }]);
	expect(first.rows('Feeds')).toMatchObject([
		{ type: 'feed', feedUrl: blog.url, status: 'ok' },
		{ type: 'feed', feedUrl: broken.url, status: 'http-error', httpStatus: 404 },
	]);
	expect(first.rows('Summary')).toMatchObject([{ type: 'summary', itemsOutput: 1, feedsFailed: 1 }]);

	const second = await n8n.api.runInProduction(workflow);
	expect(second.rows('Items')).toEqual([]);
	expect(second.rows('Feeds')).toHaveLength(2);
	expect(second.rows('Summary')).toMatchObject([{ itemsOutput: 0 }]);
});

test.each(['file', 'workflow'])('an editor run reads %s history and consumes nothing', async (history) => {
	const blog = await startBlog(['One']);
	const workflow = await publishReader({ feedUrls: blog.url, history });
	const titlesInEditor = async () => (await n8n.api.runInEditor(workflow)).titles('Items');
	expect(await titlesInEditor()).toEqual(['One']);
	expect(await titlesOfNextRun(workflow)).toEqual(['One']);

	blog.publish('Two');
	expect(await titlesInEditor()).toEqual(['Two']);
	expect(await titlesOfNextRun(workflow)).toEqual(['Two']);
	expect(await titlesOfNextRun(workflow)).toEqual([]);
});
