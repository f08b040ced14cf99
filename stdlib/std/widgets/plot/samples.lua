--!strict
-- Reducing a series of any length to what a plot has the pixels to show.

export type Sample = { index: number, value: number }
export type Summary = {
	count: number,
	-- Infinite when the series has no finite value.
	least: number,
	most: number,
	last: number?,
	-- The lowest and the highest value of each run of the series, so that no spike is lost.
	lows: { [number]: Sample },
	highs: { [number]: Sample },
	runs: number,
}

local samples = {}

-- Splits `span` places into `runs` equal runs, and sums up the values in each. NaN and infinities are passed over.
function samples.summarize(values: { number }, span: number, runs: number): Summary
	local summary: Summary =
		{ count = #values, least = math.huge, most = -math.huge, lows = {}, highs = {}, runs = runs }

	for run = 1, runs do
		local low, high, lowAt, highAt, last = math.huge, -math.huge, 0, 0, nil

		for index = (run - 1) * span // runs + 1, math.min(run * span // runs, #values) do
			local value = values[index]
			if type(value) == "number" and value - value == 0 then
				last = value
				if value < low then
					low, lowAt = value, index
				end
				if value > high then
					high, highAt = value, index
				end
			end
		end

		if last then
			summary.lows[run], summary.highs[run] = { index = lowAt, value = low }, { index = highAt, value = high }
			summary.least, summary.most, summary.last = math.min(summary.least, low), math.max(summary.most, high), last
		end
	end
	return summary
end

-- Widens a range to round numbers, which also keeps it still while the values move a little.
function samples.roundOut(least: number, most: number): (number, number)
	if least >= most then
		local margin = math.max(math.abs(least) / 10, 1)
		return samples.roundOut(least - margin, least + margin)
	end

	local step = 10 ^ math.floor(math.log10((most - least) / 2))
	return math.floor(least / step + 1e-9) * step, math.ceil(most / step - 1e-9) * step
end

return samples
