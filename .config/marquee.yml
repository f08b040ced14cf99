# The globals that Marquee gives a script, for selene.
base: luau
globals:
  game:
    any: true
  screen:
    any: true
  self:
    any: true
  Instance:
    any: true
  UDim:
    any: true
  UDim2:
    any: true
  Vector2:
    any: true
  Vector3:
    any: true
  Color3:
    any: true
  Rect:
    any: true
  task:
    any: true
  persist:
    any: true
  warn:
    any: true
  test:
    any: true
  EventTable:
    any: true
  Focus:
    any: true
  Scenes:
    any: true
  Styles:
    any: true
  Input:
    any: true
  Locale:
    any: true
  Session:
    any: true
  Store:
    any: true
  Signal:
    any: true
  Sound:
    any: true
  Tween:
    any: true
  Physics:
    any: true
  Players:
    any: true
  Prefabs:
    any: true
  Profiler:
    any: true
  Tags:
    any: true
  Window:
    any: true
  World:
    any: true
