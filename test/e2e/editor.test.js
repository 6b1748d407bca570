const { startBlog } = require('./support/blog');
const { launchBrowser, screenshot } = require('./support/browser');
const { startN8n } = require('./support/n8n-server');
const { SAMPLE_BLOGS } = require('./support/sample-blogs');
const { OUTPUTS, chain, node } = require('./support/workflows');

let n8n, browser, page;
beforeAll(async () => {
	n8n = await startN8n();
	browser = await launchBrowser();
	page = await browser.newPage({ viewport: { width: 1440, height: 820 }, locale: 'en-US' });
	page.setDefaultTimeout(60_000);
	const [name, value] = n8n.api.cookie.split('=');
	await page.context().addCookies([{ name, value, url: n8n.url }]);
});
afterAll(async () => {
	await browser?.close();
	await n8n?.stop();
});

// n8n's attribute is not the one that Playwright's getByTestId() reads.
const byTestId = (id) => page.locator(`[data-test-id="${id}"]`);

/** Drags the parameters to the left, so that all three outputs' tabs are in view. */
async function widenOutput() {
	await byTestId('panel-drag-button').hover();
	await page.mouse.down();
	await page.mouse.move(0, 60, { steps: 5 });
	await page.mouse.up();
}

test('a user finds the node by searching for RSS, pastes URLs, runs it and sees three outputs', async () => {
	const blogs = await Promise.all(SAMPLE_BLOGS.map(({ title, posts }) => startBlog(posts, { title })));
	const broken = await startBlog([], { status: 404 });
	const start = chain(node('Start', 'n8n-nodes-base.manualTrigger', 1));
	const { id } = await n8n.api.create({ ...start, name: 'My feeds' });
	await page.goto(`${n8n.url}/workflow/${id}`);

	await byTestId('canvas-handle-plus').click();
	await byTestId('node-creator-search-bar').fill('RSS');
	const result = byTestId('item-iterator-item').filter({
		has: page.getByText('Feed Watch', { exact: true }),
	});
	await result.waitFor();
	await screenshot(page, 'search');
	await result.click();
	await page.getByText('Read feeds', { exact: true }).click();

	await byTestId('parameter-input-feedUrls')
		.getByRole('textbox')
		.fill([...blogs, broken].map(({ url }) => url).join('\n'));
	await byTestId('node-execute-button').first().click();
	const output = byTestId('output-panel');
	await output.getByText(SAMPLE_BLOGS[0].posts[0].title).first().waitFor();
	await output.getByText(/\b404\b/).waitFor();
	await page
		.locator('.el-notification__closeBtn')
		.evaluateAll((buttons) => buttons.forEach((button) => button.click()));
	await widenOutput();
	await output.getByText('Schema', { exact: true }).click();
	await screenshot(page, 'editor');
	const tabs = await output.locator('[data-test-id="branches"] [data-test-id^="tab-"]').allInnerTexts();
	expect(tabs).toEqual([
		expect.stringMatching(/^Items.*4 items/),
		expect.stringMatching(/^Feeds.*4 items/),
		expect.stringMatching(/^Summary.*1 item/),
	]);

	await page.getByPlaceholder('Add option').click();
	await page.getByText('Digest', { exact: true }).waitFor();
	await screenshot(page, 'options');

	await byTestId('ndv-close-button').click();
	await output.waitFor({ state: 'hidden' });
	const canvasNode = byTestId('canvas-node').filter({ hasText: 'Feed Watch' });
	for (const label of OUTPUTS) await canvasNode.getByText(label, { exact: true }).waitFor();
	expect(
		await canvasNode.locator('img').evaluate((icon) => icon.decode().then(() => icon.naturalWidth)),
	).toBeGreaterThan(0);
	await screenshot(page, 'canvas');
});
