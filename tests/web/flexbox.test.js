// Lists are compared with Chromium's flexbox, on seeded random trees.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newProfile } from "./fixture.js";
import { game, run } from "./player.js";

const TREES = 300;
/** Chromium lays out in 64ths of a pixel, and the errors add up down a tree. */
const TOLERANCE = 0.25;

const JUSTIFY = {
	Start: "flex-start",
	Center: "safe center",
	End: "safe flex-end",
	SpaceBetween: "space-between",
	SpaceAround: "space-around",
	SpaceEvenly: "space-evenly",
};
const ALIGN = { Start: "flex-start", Center: "center", End: "flex-end" };

function seeded(seed) {
	let state = seed;
	const below = (limit) => {
		state = (state * 48271) % 2147483647;
		return state % limit;
	};
	return { below, pick: (items) => items[below(items.length)] };
}

/** A node as Marquee's properties, in Luau, and as CSS. `along` is its parent's axis. */
function randomNode(random, depth, along) {
	const { below, pick } = random;
	const sides = (most) => [0, 1, 2, 3].map(() => (below(3) ? 0 : below(most)));
	const css = (rect) => [1, 2, 3, 0].map((side) => `${rect[side]}px`).join(" ");
	const [size, margin, padding] = [[0, 1].map(() => 20 + below(depth ? 200 : 500)), sides(12), sides(5)];
	const min = [0, 1].map(() => (below(4) ? 0 : 20 + below(60)));
	const node = { luau: { Size: `Vector2.new(${size})`, MinSize: `Vector2.new(${min})` }, children: [] };

	node.css = `box-sizing: border-box; width: ${size[0]}px; height: ${size[1]}px; min-width: ${min[0]}px; min-height: ${min[1]}px;`;
	if (along === undefined) {
		// Only the top is padded: CSS keeps a box as large as its padding, and shares room without it.
		node.css += "position: absolute; left: 0; top: 0;";
		node.luau.Padding = `Rect.new(${padding})`;
		node.css += `padding: ${css(padding)};`;
	} else {
		const [grows, weight, shrink] = [below(3) === 0, pick([0.25, 1, 1, 2, 5]), pick([0, 0.25, 1, 1, 3])];

		Object.assign(node.luau, { OuterMargin: `Rect.new(${margin})`, GrowWeight: weight, Shrink: shrink });
		if (grows) node.luau[`SizeMode${"XY"[along]}`] = '"Grow"';
		node.css += `margin: ${css(margin)}; flex: ${grows ? `${weight} 0 0px` : `0 ${shrink} auto`};`;

		if (below(4) === 0) {
			const max = [0, 1].map(() => 30 + below(150));
			node.luau.MaxSize = `UDim2.fromOffset(${max})`;
			node.css += `max-width: ${max[0]}px; max-height: ${max[1]}px;`;
		}
	}

	if (below(3) === 0) {
		const isMirrored = below(3) > 0;
		node.luau.Direction = isMirrored ? '"RightToLeft"' : '"LeftToRight"';
		node.css += `direction: ${isMirrored ? "rtl" : "ltr"};`;
	}

	if (depth === 0 || (depth < 3 && below(2))) {
		const [axis, wraps, gap, lineGap] = [below(2), below(4) === 0, below(10), below(10)];
		const [justify, align] = [pick(Object.keys(JUSTIFY)), pick(Object.keys(ALIGN))];

		Object.assign(node.luau, {
			Axis: axis ? '"Vertical"' : '"Horizontal"',
			Wrap: wraps,
			Spacing: gap,
			WrapSpacing: lineGap,
		});
		Object.assign(node.luau, { Justify: `"${justify}"`, Align: `"${align}"` });
		node.css += `display: flex; flex-flow: ${axis ? "column" : "row"} ${wraps ? "wrap" : "nowrap"}; align-content: flex-start;`;
		node.css += `gap: ${(axis ? [gap, lineGap] : [lineGap, gap]).join("px ")}px; justify-content: ${JUSTIFY[justify]}; align-items: ${ALIGN[align]};`;
		node.children = Array.from({ length: 1 + below(5) }, () => randomNode(random, depth + 1, axis));
	}
	return node;
}

const asHtml = ({ css, children }) => `<div style="${css}">${children.map(asHtml).join("")}</div>`;
const asLuau = ({ luau, children }) =>
	`{ { ${Object.entries(luau).map((pair) => pair.join(" = "))} }, { ${children.map(asLuau)} } }`;

test("weights, shrinking, wrapping and right to left are as in flexbox", async () => {
	const trees = Array.from({ length: TREES }, (_, index) => randomNode(seeded(7919 * (index + 1)), 0));
	const script = `
		local function build(plan, parent, nodes)
			local node = Instance.new("Part", parent)
			for name, value in plan[1] do node[name] = value end
			table.insert(nodes, node)
			for _, child in plan[2] do build(child, node, nodes) end
			return nodes
		end
		test.case("lay out", function()
			for _, plan in { ${trees.map(asLuau).join(",\n")} } do
				local nodes, places = build(plan, screen, {}), {}
				for index, node in nodes do
					local corner, size = node.AbsolutePosition, node.AbsoluteSize
					places[index] = string.format("[%f,%f,%f,%f]", corner.X, corner.Y, size.X, size.Y)
				end
				print("places [" .. table.concat(places, ",") .. "]")
				nodes[1]:Destroy()
			end
		end)`;
	const printed = run("test", game({ "trees.test.lua": script }));
	const actual = [...printed.matchAll(/places (.*)/g)].map(([, places]) => JSON.parse(places));

	const page = await (await newProfile()).newPage();
	await page.setContent(`<!doctype html>${trees.map(asHtml).join("")}`);
	const expected = await page.evaluate(() =>
		[...document.body.children].map((top) =>
			[top, ...top.querySelectorAll("div")]
				.map((node) => node.getBoundingClientRect())
				.map(({ x, y, width, height }) => [x, y, width, height]),
		),
	);

	const differences = expected.flatMap((places, tree) => {
		const differs = (place, node) =>
			place.some((number, side) => !(Math.abs(number - actual[tree][node][side]) <= TOLERANCE));
		const node = places.findIndex(differs);
		return node < 0
			? []
			: `tree ${tree}, node ${node}: ${actual[tree][node]} is not ${places[node]} in ${asLuau(trees[tree])}`;
	});
	assert.equal(expected.length, TREES);
	assert.deepEqual(
		differences.sort((a, b) => a.length - b.length).slice(0, 3),
		[],
		`${differences.length} trees differ`,
	);
});
