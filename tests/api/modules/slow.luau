--!strict

task.wait(0.1)

return "worth the wait"
