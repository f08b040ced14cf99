# The globals that Marquee gives a script, for selene. `make docs` writes this file.
base: luau
globals:
  screen:
    any: true
  World:
    any: true
  World2D:
    any: true
  self:
    any: true
  persist:
    any: true
  shared:
    any: true
  tick:
    any: true
  warn:
    any: true
  game:
    any: true
  Assets:
    any: true
  Draw:
    any: true
  EventTable:
    any: true
  Focus:
    any: true
  Input:
    any: true
  Locale:
    any: true
  Messaging:
    any: true
  Navigation:
    any: true
  Physics:
    any: true
  Physics2D:
    any: true
  Players:
    any: true
  Prefabs:
    any: true
  Profiler:
    any: true
  RunService:
    any: true
  Scenes:
    any: true
  Servers:
    any: true
  Session:
    any: true
  SharedStore:
    any: true
  Sound:
    any: true
  Store:
    any: true
  Styles:
    any: true
  Tags:
    any: true
  Tween:
    any: true
  Window:
    any: true
  Instance:
    any: true
  Signal:
    any: true
  Random:
    any: true
  task:
    any: true
  Vector2:
    any: true
  Vector3:
    any: true
  Color3:
    any: true
  UDim:
    any: true
  UDim2:
    any: true
  Rect:
    any: true
  test:
    any: true
