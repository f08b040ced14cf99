import assert from "node:assert/strict";
import { test } from "node:test";
import { Tab, until } from "./browser.js";
import { host, newProfile, play } from "./fixture.js";
import { game } from "./player.js";

const PHONE = {
	viewport: { width: 780, height: 360 },
	deviceScaleFactor: 3,
	isMobile: true,
	hasTouch: true,
};

const ECHO = `
	Input.InputBegan:Connect(function(name) print("down", name, Input.DisplayName(name), Input.Pointer.X) end)
	Input.InputEnded:Connect(function(name) print("up", name) end)`;

const FORM = `
	local column = Instance.new("Part", screen)
	column.Size, column.Axis, column.Spacing = UDim2.fromOffset(400, 300), "Vertical", 8
	for _, name in { "First", "Second", "Secret" } do
		local box = Instance.new("TextBox", column)
		box.AccessibleName, box.Password, box.Size = name, name == "Secret", UDim2.fromOffset(400, 48)
		box.Changed:Connect(function() print(name .. "=" .. box.Text .. ";") end)
	end`;

test("keys, each mouse button and the wheel reach the game, and a blur lets go", async () => {
	const tab = await play(`${ECHO} Input.WheelTurned:Connect(function(by) print("wheel", by.Y) end)`);
	const { keyboard, mouse } = tab.page;

	await keyboard.press("KeyW");
	await tab.lines.next("down W W");
	await mouse.move(120, 40);
	await mouse.down();
	await mouse.down({ button: "right" });
	await tab.lines.next("down MouseRight");
	await mouse.up();
	await tab.lines.next("up MouseLeft");
	assert.match(tab.lines.with("down MouseLeft")[0], / 120$/);

	await mouse.wheel(0, 90);
	await tab.lines.next("wheel 90");
	await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
	await tab.lines.next("up MouseRight");
	assert.deepEqual(tab.complaints, []);
});

test("a pad connects, presses, steers and rumbles", async () => {
	const context = await newProfile();
	await context.addInitScript(() => {
		window.pads = [];
		navigator.getGamepads = () => window.pads;
	});
	const source = `${ECHO}
		Input.GamepadConnected:Connect(function(name) print("connected", name) Input.Rumble(0.5, 0.25) end)
		Input.InputBegan:Connect(function() print("stick", Input.Stick("Right").Y) end)`;
	const tab = await Tab.play(context, host.pack(game({ "main.client.lua": source })).url);

	await tab.page.evaluate(() => {
		const buttons = Array.from({ length: 17 }, (_, index) => ({
			pressed: index === 3,
		}));
		const vibrationActuator = {
			playEffect: async (_, effect) => console.log("rumble", effect.duration, effect.strongMagnitude),
		};

		window.pads = [
			null,
			{
				index: 1,
				id: "Pad (STANDARD GAMEPAD Vendor: 054c Product: 09cc)",
				buttons,
				axes: [0, 0, 0, -1],
				vibrationActuator,
			},
		];
	});
	for (const line of ["connected Pad", "down PadNorth Triangle", "stick 1", "rumble 250 0.5"])
		await tab.lines.next(line);

	await tab.page.evaluate(() => window.pads.pop());
	await tab.lines.next("up PadNorth");
});

test("a click locks the pointer, movement is reported, and a modal frees it", async () => {
	const tab = await play(`
		Input.MouseBehavior = "LockCenter"
		local modal = Instance.new("TextButton", screen)
		modal.Visible, modal.Modal = false, true
		Input.Action("Pause", { "P" }).Began:Connect(function() modal.Visible = true end)
		function Update()
			if Input.PointerDelta.X ~= 0 then print("moved", Input.PointerDelta.X, Input.Pointer.X) end
		end`);
	const isLocked = (expected) =>
		tab.page.waitForFunction((wanted) => Boolean(document.pointerLockElement) === wanted, expected);

	await tab.page.mouse.click(100, 100);
	await isLocked(true);
	await tab.page.mouse.move(130, 100);
	await tab.lines.next("moved 30 480");

	await tab.page.keyboard.press("p");
	await isLocked(false);
});

test("a script goes fullscreen on a key, and hears when the browser leaves it", async () => {
	const tab = await play(`
		Input.Action("Full", { "F" }).Began:Connect(function() Window.Fullscreen = true end)
		local was = false
		function Update()
			if Window.Fullscreen ~= was then was = Window.Fullscreen print("fullscreen", was) end
		end`);

	await tab.page.keyboard.press("f");
	await tab.page.waitForFunction(() => document.fullscreenElement);
	await tab.page.evaluate(() => document.exitFullscreen());
	await tab.lines.next("fullscreen false");
});

test("a text box takes keys, an input method and the clipboard", async () => {
	const tab = await play(FORM);
	const { keyboard } = tab.page;

	await tab.click("textbox", "First");
	await tab.page.locator(".field:focus").waitFor();
	await keyboard.type("abc");
	await keyboard.press("ArrowLeft");
	await keyboard.press("Backspace");
	await keyboard.type("x");
	await tab.lines.next("First=axc;");

	const before = await tab.picture();
	await tab.devtools("Input.imeSetComposition", {
		text: "にほん",
		selectionStart: 3,
		selectionEnd: 3,
	});
	await tab.frames(10);
	assert.notDeepEqual((await tab.picture()).data, before.data);
	await tab.devtools("Input.insertText", { text: "日本" });
	await tab.lines.next("First=ax日本c;");
	assert.deepEqual(tab.lines.with("に"), []);

	await keyboard.press("Control+a");
	await tab.frames(2);
	await keyboard.press("Control+x");
	await tab.lines.next("First=;");
	await keyboard.press("Tab");
	await tab.frames(2);
	await keyboard.press("Control+v");
	await tab.lines.next("Second=ax日本c;");

	await keyboard.press("Tab");
	await tab.page.locator(".field[type=password]:focus").waitFor();
	await keyboard.type("pw");
	await tab.lines.next("Secret=pw;");
	assert.deepEqual(tab.complaints, []);
});

test("on a phone, a tap gives a text box the keyboard, which can correct a word", async () => {
	const tab = await play(FORM, PHONE);

	assert.deepEqual(await tab.page.locator("canvas").evaluate(({ width, height }) => [width, height]), [2340, 1080]);
	await tab.page.touchscreen.tap(...(await tab.centre("textbox", "First")));
	assert.equal(await tab.page.evaluate(() => document.activeElement.className), "field");

	await tab.devtools("Input.insertText", { text: "say teh" });
	await tab.lines.next("First=say teh;");
	await tab.devtools("Input.imeSetComposition", {
		text: "the",
		selectionStart: 3,
		selectionEnd: 3,
		replacementStart: 4,
		replacementEnd: 7,
	});
	await tab.page.touchscreen.tap(700, 300);
	await tab.lines.next("First=say the;");
});

test("on a phone, one finger walks a character while another jumps and turns the camera", async () => {
	const tab = await play(
		{
			"main.server.lua": `
				local floor = Instance.new("Part", World)
				floor.Size, floor.Position = vector.create(400, 1, 400), vector.create(0, -0.5, 0)
				Instance.new("SpawnLocation", World)`,
			"main.client.lua": `
				Input.Character.Jump.Began:Connect(function() print("jump", #Input.Touches, Input.Character.Forward.Down) end)
				function Update()
					local character = Players.LocalPlayer.Character
					if character and character.Position.Z < -1 then print("walked") end
					if math.abs(World.Camera.Orientation.Y) > 20 then print("turned") end
				end`,
		},
		{ ...PHONE, deviceScaleFactor: 1 },
	);

	await tab.page.touchscreen.tap(400, 100);
	const [jump, stick] = [await tab.centre("button", "Jump"), [94, 266]];
	await tab.touch("touchStart", { 1: stick });
	await tab.touch("touchMove", { 1: [94, 200] });
	await tab.lines.next("walked");

	await tab.touch("touchStart", { 1: [94, 200], 2: jump });
	await tab.lines.next("jump 2 true");
	await tab.touch("touchEnd", { 2: jump });
	assert.deepEqual(tab.lines.with("turned"), []);

	await tab.touch("touchStart", { 1: [94, 200], 2: [400, 100] });
	await tab.touch("touchMove", { 1: [94, 200], 2: [520, 100] });
	await tab.lines.next("turned");
	assert.deepEqual(tab.complaints, []);
});

test("a screen reader reads the UI and drives it", async () => {
	const tab = await play(`
		local column = Instance.new("Part", screen)
		column.Size, column.Axis = UDim2.fromOffset(400, 400), "Vertical"
		local function add(kind, name)
			local node = Instance.new(kind, column)
			node.AccessibleName = name
			return node
		end
		local label = Instance.new("TextLabel", column)
		label.Text = "<b>Ready</b>"
		add("TextButton", "Go").Activated:Connect(function() label.Text = "Gone" end)
		add("Toggle", "Music")
		local slider = add("Slider", "Level")
		slider.Steps = 11
		slider.Changed:Connect(function() print("level", slider.Value) end)
		local box = add("TextBox", "Name")
		box.Changed:Connect(function() print("name", box.Text) end)
		add("Dropdown", "Size").Options = { "Small", "Large" }`);
	const { page } = tab;
	const read = async () => (await tab.devtools("Accessibility.getFullAXTree")).nodes.filter((node) => !node.ignored);
	const hears = (role, name, check = () => true) =>
		until(
			async () => (await read()).some((node) => node.role.value === role && node.name.value === name && check(node)),
			() => `${role} ${name}`,
		);
	const has = (property, value) => (node) =>
		node.properties.some((own) => own.name === property && own.value.value === value);

	await hears("StaticText", "<b>Ready</b>");
	await page.getByRole("button", { name: "Go" }).dispatchEvent("click");
	await hears("StaticText", "Gone");
	await page.getByRole("switch", { name: "Music" }).dispatchEvent("click");
	await hears("switch", "Music", has("checked", "true"));

	await page.keyboard.press("Tab");
	await hears("slider", "Level", has("focused", true));
	await page.getByRole("slider").fill("3");
	await tab.lines.next("level 3");

	await page.getByRole("combobox").dispatchEvent("click");
	await page.getByRole("option", { name: "Large" }).dispatchEvent("click");
	await hears("combobox", "Size", (node) => node.value?.value === "Large");

	await page.getByRole("textbox", { name: "Name" }).focus();
	await page.locator(".field:focus").waitFor();
	await page.keyboard.type("Ada");
	await tab.lines.next("name Ada");
	await hears("textbox", "Name", (node) => has("focused", true)(node) && node.value?.value === "Ada");
});
