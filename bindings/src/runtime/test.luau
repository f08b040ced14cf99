--!strict
-- The `test` global, and the running of one case.

local errors = require("./errors")
local expect = require("./expect")
local native = require("./native")
local scheduler = require("./scheduler")
local scripts = require("./scripts")
local strict = require("./strict")

type Case = { name: string, body: () -> (), owner: scheduler.Owner }

local runner = {}

local cases: { Case } = {}
local caseThread: thread? = nil
local caseTicket = 0
local allowsErrors = false

local function unwrap(succeeded: boolean, ...: any): ...any
	if not succeeded then
		native.raise(...)
	end
	return ...
end

-- Wraps a native that posts a request to the test driver, so that the case waits for `answerCase`.
local function asking(name: string, request: (...any) -> ()): (...any) -> ...any
	return function(...: any): ...any
		local thread, ticket = scheduler.park(name)
		if thread ~= caseThread then
			native.raise(`{name} can only be called by a case itself, not by a handler, a task or a file's top level`)
		end

		request(...)
		caseTicket = ticket
		return unwrap(coroutine.yield())
	end
end

local test: any = table.clone(expect)
test.find, test.log = native.case.find, native.case.log

for name, request in native.test do
	test[name] = asking(`test.{name}`, request)
end

local join = test.join

function test.join(link: { Latency: number?, Loss: number? }?): any
	local index = join(link)
	local client = {}

	for name, request in native.client do
		local ask = asking(name, request)

		client[name] = function(self: unknown, ...: any): ...any
			return ask(rawequal(self, client) and index, ...)
		end
	end

	return strict.seal("a joined client", client)
end

function test.case(name: string, body: () -> ()): ()
	strict.check(name, "string", "the name of a case")
	strict.check(body, "function", "test.case")

	if caseThread then
		native.raise("test.case cannot be called inside a case")
	end
	table.insert(cases, { name = name, body = body, owner = native.owner() })
end

function test.allowErrors(): ()
	allowsErrors = true
end

runner.global = strict.seal("test", test)

function runner.loadCases(path: string): (boolean, ...string)
	local succeeded, problem = scripts.call(path, path)
	if not succeeded then
		return false, problem
	end

	local names = {}
	for _, case in cases do
		table.insert(names, case.name)
	end
	return true, table.unpack(names)
end

function runner.startCase(index: number): ()
	local case = cases[index]

	scheduler.run(case.owner, function(thread: thread, succeeded: boolean, raised: unknown): ()
		if succeeded then
			native.case.pass(allowsErrors)
		else
			native.case.fail(errors.describe(thread, raised))
		end
	end, function(): ()
		caseThread = coroutine.running()
		case.body()
	end)
end

function runner.answerCase(...: any): ()
	scheduler.wake(caseThread :: thread, caseTicket, ...)
end

function runner.locateCase(): (boolean, string)
	return true, (errors.traceback(caseThread :: thread))
end

return runner
