//! Every property, declared once: its component, name, type, default, range, what a change makes stale,
//! any rules of its own, and its line in the manual.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use shipyard::advanced::Storage;
use shipyard::advanced::tracking::TrackingTimestamp;
use shipyard::sparse_set::SparseSet;

use super::declare::property_table;
use super::enums::{
    Align, Axis, Justify, ResampleMode, ScaleType, Shape, SizeMode, TextOverflow, TextXAlignment,
    TextYAlignment, TrackAxis,
};
use super::rules::{AssetKind, ComponentRules, PropertyRules};
use super::value::{Stored, TextSpan, Value};
use super::{Access, ComponentInfo, Invalidates, PropertyInfo, Type, hooks};
use crate::Link;
use crate::geometry::{Rect, UDim2};
use crate::ids::Entity;
use crate::kind::Kind;

const ANY: Option<Kind> = None;
const GUI: Option<Kind> = Some(Kind::Gui);
const PART: Option<Kind> = Some(Kind::Part);

const LENGTH: Type = Type::Range(0.0, f32::MAX);
const SPEED: Type = Type::Range(0.0, 1000.0);
const RANK: Type = Type::Whole(i16::MIN as f32, i16::MAX as f32);

/// Up to the last whole number that a property holds exactly.
const COUNT: Type = Type::Whole(0.0, 16_777_216.0);
const ACCENT: Vec3 = Vec3::new(0.49, 0.64, 1.0);
const TRACK: Vec3 = Vec3::new(0.41, 0.44, 0.55);

property_table! {
    /// Attached once an entity is named.
    Identity(identities) for ANY => {
        /// What FindFirstChild looks for. Until it is written, the name of the entity's prefab.
        Name => name: Arc<str> = Arc::default(), Type::String, ;
    }

    Attached(attached) for ANY => {
        /// The paths of scripts that run with it as `self`, each on its own side, while it lives.
        Scripts => scripts: Arc<[Arc<str>]> = Arc::default(), Type::Strings, [on_change(hooks::queue_scripts)];
    }

    /// A player's.
    Avatar(avatars) for ANY => {
        /// The character that a player moves, or nil.
        Character => character: Option<Link> = None, Type::Entity, [on_change(hooks::announce_character)];
        /// The part on which a player next appears. Until it is written, a SpawnLocation.
        RespawnLocation => respawn_location: Option<Link> = None, Type::Entity, ;
    }

    /// Makes an entity take part in layout.
    UIRect(rects) for GUI [invalidates(Invalidates::TREE)] => {
        /// Where the anchor point lands in the parent's content box. Lists and grids ignore it.
        Position => position: UDim2 = UDim2::ZERO, Type::UDim2, LAYOUT;
        /// The size on each Fixed axis.
        Size => size: UDim2 = UDim2::ZERO, Type::UDim2, LAYOUT [restyles_when_written()];
        /// The greatest size; a zero axis has no limit. A limit on the width makes text wrap.
        MaxSize => max_size: UDim2 = UDim2::ZERO, Type::UDim2, LAYOUT;
        /// The least size, in pixels. It wins over MaxSize.
        MinSize => min_size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT;
        /// The point of the node that Position places, from (0, 0) at top left to (1, 1).
        AnchorPoint => anchor: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT;
        /// Whether the width comes from Size, from the content, or from the room left in a list.
        SizeModeX => mode_x: SizeMode = SizeMode::Fixed, Type::Enum(SizeMode::NAMES), LAYOUT;
        /// The same for the height.
        SizeModeY => mode_y: SizeMode = SizeMode::Fixed, Type::Enum(SizeMode::NAMES), LAYOUT;
        /// Width over height. Above 0, it sets the height from the width.
        AspectRatio => aspect_ratio: f32 = 0.0, LENGTH, LAYOUT;
        /// Room between the node's edges and its text and children.
        Padding => padding: Rect = Rect::ZERO, Type::Sides, LAYOUT;
        /// Room that a list leaves round the node.
        OuterMargin => margin: Rect = Rect::ZERO, Type::Sides, LAYOUT;
    }

    UIRoot(roots) for GUI => {
        present {
            /// Whether the entity covers the window as the top of a tree of its own.
            UIRoot = true, TREE [unstyled()];
        }
        /// A size that is scaled to fit the window, and gives the subtree its units. Zero is off.
        DesignSize => design_size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT | VIEW [unstyled()];
    }

    UIHidden(hidden) for GUI => {
        present {
            /// When false, the subtree takes no space, input or time.
            Visible = false, TREE;
        }
    }

    UIClips(clips) for GUI => {
        present {
            /// Whether descendants are drawn and hit only inside the node.
            ClipsDescendants = true, VIEW;
        }
    }

    UIClickable(clickables) for GUI [takes_input()] => {
        present {
            /// Whether the node takes the pointer, for itself and for what it holds.
            UIClickable = true, HIT;
        }
    }

    UIDisabled(disabled) for GUI => {
        present {
            /// When true, nothing in the subtree takes input or focus.
            Disabled = true, HIT | STYLE [unstyled()];
        }
    }

    UIPopup(popups) for GUI => {
        present {
            /// Lifts the node out of its parent's layout and clips, and above everything else.
            Popup = true, TREE;
        }
    }

    UIOrder(orders) for GUI => {
        /// Among siblings, or among roots, the higher one is drawn on top.
        ZIndex => z_index: i16 = 0, RANK, ORDER;
        /// In a list or grid, the lower one comes first.
        LayoutOrder => layout_order: i16 = 0, RANK, ORDER;
    }

    /// The plate: a filled rectangle behind the node's other layers.
    UIFrame(frames) for GUI => {
        /// The plate's colour.
        BackgroundColor3 => color: Vec3 = Vec3::new(0.64, 0.64, 0.66), Type::Color, PAINT;
        /// From 0, solid, to 1, unseen. A plate that can be seen hides what is behind it from the pointer.
        BackgroundTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UIStroke(strokes) for GUI => {
        /// The border's colour.
        BorderColor3 => color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The border's width, drawn inside the rectangle.
        BorderSizePixel => width: f32 = 1.0, LENGTH, PAINT;
        /// From 0, solid, to 1, unseen.
        BorderTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UICorner(corners) for GUI => {
        /// Rounds the plate, image, border and clip, by at most half the shorter side.
        CornerRadius => radius: f32 = 8.0, LENGTH, PAINT;
    }

    UIGradient(gradients) for GUI => {
        /// The plate runs from BackgroundColor3 to this.
        GradientColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The way that it runs, in degrees: 0 is rightwards, and 90 downwards.
        GradientAngle => angle: f32 = 90.0, Type::Number, PAINT;
        /// The transparency at that end. Until it is written, BackgroundTransparency.
        GradientTransparency => transparency: Option<f32> = None, Type::Number, PAINT;
    }

    /// A soft copy of the node's rounded rectangle, under its other layers.
    UIShadow(shadows) for GUI => {
        /// The shadow's colour.
        ShadowColor3 => color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// How far it is shifted, in pixels.
        ShadowOffset => offset: Vec2 = Vec2::ZERO, Type::Vector2, PAINT;
        /// About how far it fades on each side of its edge, as a CSS blur radius.
        ShadowBlur => blur: f32 = 0.0, LENGTH, PAINT;
        /// From 0, solid, to 1, unseen.
        ShadowTransparency => transparency: f32 = 0.5, Type::Number, PAINT;
    }

    /// Moves how a subtree is drawn and hit, and never its layout.
    UITransform(transforms) for GUI => {
        /// Shifts the subtree, in pixels.
        Offset => offset: Vec2 = Vec2::ZERO, Type::Vector2, VIEW;
        /// Turns the subtree about Pivot, in degrees clockwise.
        Rotation => rotation: f32 = 0.0, Type::Number, VIEW;
        /// Scales the subtree about Pivot.
        Scale => scale: f32 = 1.0, Type::Number, VIEW;
        /// The point that Rotation and Scale keep still, from (0, 0) at top left to (1, 1).
        Pivot => pivot: Vec2 = Vec2::splat(0.5), Type::Vector2, VIEW;
        /// Multiplied into each layer of the subtree, from 0, unseen, to 1.
        Opacity => opacity: f32 = 1.0, Type::Number, VIEW;
    }

    UIImage(images) for GUI => {
        /// A PNG, JPEG or WebP file: its path in the game, or a decimal ID for `assets/ID.*`. "0" is none.
        Image => image: Arc<str> = Arc::from("0"), Type::String, PAINT [asset(AssetKind::Image)];
        /// Multiplied into the image, and kept to the nearest 255th.
        ImageColor3 => color: [u8; 3] = [255; 3], Type::Color, PAINT;
        /// From 0, solid, to 1, unseen.
        ImageTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
        /// How the image fills the node.
        ScaleType => scale_type: ScaleType = ScaleType::Stretch, Type::Enum(ScaleType::NAMES), PAINT;
        /// For Slice: the widths of the borders that do not stretch, in texels.
        SliceBorder => slice_border: Rect = Rect::ZERO, Type::Sides, PAINT;
        /// For Slice and Tile: how many pixels a texel takes.
        TexelSize => texel_size: f32 = 1.0, Type::Range(0.01, 1024.0), PAINT;
        /// Pixelated keeps each texel a hard square, for pixel art.
        ResampleMode => resample_mode: ResampleMode = ResampleMode::Default, Type::Enum(ResampleMode::NAMES), PAINT;
        /// The columns and rows of a sprite sheet. Zero is what `[sheets]` says, or else one cell.
        SheetSize => sheet_size: Vec2 = Vec2::ZERO, Type::Vector2, PAINT;
        /// The cell to show, along the rows from 0. Past the last it starts again.
        Cell => cell: u32 = 0, COUNT, PAINT;
        /// The texels to show, in place of a cell. An empty one is off.
        ImageRect => rect: Rect = Rect::ZERO, Type::Sides, PAINT;
        packed flags {
            /// Mirrors the image from left to right.
            FlipX => flip_x @ 0, PAINT;
            /// Mirrors it from top to bottom.
            FlipY => flip_y @ 1, PAINT;
        }
    }

    /// Straight pieces with round ends, drawn over the node's plate and image.
    UILine(lines) for GUI => {
        /// What the line runs through, in pixels from the node's top left corner.
        Points => points: Arc<[Vec2]> = Arc::default(), Type::Vectors, PAINT;
        /// The line's width, in pixels.
        LineWidth => width: f32 = 2.0, LENGTH, PAINT;
        /// The line's colour.
        LineColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// From 0, solid, to 1, unseen.
        LineTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UITextSource(text_sources) for GUI => {
        /// The text to show, which is never markup. A number is converted.
        Text => text: Arc<str> = Arc::default(), Type::Text, TEXT;
        /// Marks text, such as a player's name, that must be shown as written in every language.
        NoTranslate => no_translate: bool = false, Type::Bool, TEXT;
    }

    UITextStyle(text_styles) for GUI => {
        /// The em size, in pixels.
        TextSize => size: f32 = 14.0, Type::Range(1.0, 512.0), TEXT;
        /// The glyphs' colour.
        TextColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// From 0, solid, to 1, unseen.
        TextTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
        /// The outline's colour.
        TextStrokeColor3 => stroke_color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The outline's width, in pixels. No more than a fifth of TextSize is drawn.
        TextStrokeWidth => stroke_width: f32 = 0.0, LENGTH, PAINT;
        /// From 0, solid, to 1, unseen.
        TextStrokeTransparency => stroke_transparency: f32 = 0.0, Type::Number, PAINT;
        /// Where each line sits across the content box.
        TextXAlignment => x_alignment: TextXAlignment = TextXAlignment::Left,
            Type::Enum(TextXAlignment::NAMES), PAINT;
        /// Where the lines sit down the content box.
        TextYAlignment => y_alignment: TextYAlignment = TextYAlignment::Top,
            Type::Enum(TextYAlignment::NAMES), PAINT;
        packed flags {
            /// Uses the bold face.
            Bold => bold @ 0, TEXT;
            /// Uses the italic face.
            Italic => italic @ 1, TEXT;
            /// Draws a line under the text.
            Underline => underline @ 2, PAINT;
            /// Draws a line through the text.
            Strikethrough => strikethrough @ 3, PAINT;
            /// Wraps the text at the width of the content box.
            TextWrapped => wrapped @ 4, TEXT;
        }
    }

    UITextFlow(text_flows) for GUI => {
        /// A line's height, as a multiple of TextSize.
        LineHeight => line_height: f32 = 1.2, LENGTH, TEXT;
        /// The path of a TrueType or OpenType file in the game. Empty is the built-in font.
        Font => font: Arc<str> = Arc::default(), Type::String, TEXT [asset(AssetKind::Font)];
        /// Lines past this many are left out; 0 is no limit.
        MaxLines => max_lines: u32 = 0, COUNT, TEXT;
        /// What becomes of text that does not fit the node.
        TextOverflow => overflow: TextOverflow = TextOverflow::Visible, Type::Enum(TextOverflow::NAMES), TEXT;
    }

    /// These count the code points of DisplayText, and never change layout.
    UITextEffects(text_effects) for GUI => {
        /// How many characters are drawn; −1 is all.
        VisibleCharacters => visible: i32 = -1, Type::Whole(-1.0, 16_777_216.0), PAINT;
        /// Stretches that have colours of their own, end to end. SetTextSpans writes it.
        TextSpans => spans: Arc<[TextSpan]> = Arc::default(), Type::Spans, PAINT;
        /// How far each character is shifted, in pixels. SetGlyphOffsets writes it.
        GlyphOffsets => offsets: Arc<[Vec2]> = Arc::default(), Type::Vectors, PAINT;
    }

    /// Stacks the visible children along one axis.
    UIListLayout(lists) for GUI [conflicts_with(Component::UIGridLayout)] => {
        /// The direction in which children follow one another.
        Axis => axis: Axis = Axis::Vertical, Type::Enum(Axis::NAMES), LAYOUT;
        /// Where children sit across the axis.
        Align => align: Align = Align::Start, Type::Enum(Align::NAMES), LAYOUT;
        /// Where the room left along the axis goes.
        Justify => justify: Justify = Justify::Start, Type::Enum(Justify::NAMES), LAYOUT;
        /// Pixels between children, and between wrapped lines.
        Spacing => spacing: f32 = 0.0, Type::Number, LAYOUT;
        /// Starts a new line when a child would overflow.
        Wrap => wrap: bool = false, Type::Bool, LAYOUT;
        /// Added to Padding on the left.
        MarginLeft => margin_left: f32 = 0.0, Type::Number, LAYOUT;
        /// Added to Padding at the top.
        MarginTop => margin_top: f32 = 0.0, Type::Number, LAYOUT;
        /// Added to Padding on the right.
        MarginRight => margin_right: f32 = 0.0, Type::Number, LAYOUT;
        /// Added to Padding at the bottom.
        MarginBottom => margin_bottom: f32 = 0.0, Type::Number, LAYOUT;
    }

    /// Puts the visible children in equal cells, left to right and then down.
    UIGridLayout(grids) for GUI [conflicts_with(Component::UIListLayout)] => {
        /// The size of every child.
        CellSize => cell_size: Vec2 = Vec2::splat(64.0), Type::Vector2, LAYOUT;
        /// Pixels between cells.
        CellPadding => cell_padding: f32 = 0.0, Type::Number, LAYOUT;
        /// Cells in a row; 0 is as many as fit.
        Columns => columns: u16 = 1, Type::Whole(0.0, u16::MAX as f32), LAYOUT;
    }

    /// Clips the children, and lets the wheel move them.
    UIScrollingFrame(scrolling_frames) for GUI [invalidates(Invalidates::LAYOUT)] => {
        /// The area that can be scrolled over. A zero axis takes the children's extent.
        CanvasSize => canvas_size: UDim2 = UDim2::ZERO, Type::UDim2, VIEW;
        /// How far this client has scrolled. It reads as clamped to the canvas.
        CanvasPosition => canvas_position: Vec2 = Vec2::ZERO, Type::Vector2, VIEW [unstyled()];
        /// The width of the scroll bars; 0 hides them.
        ScrollBarThickness => bar_thickness: f32 = 4.0, LENGTH, PAINT;
        /// The scroll bars' colour. The default shows on light and dark plates alike.
        ScrollBarColor3 => bar_color: Vec3 = Vec3::new(0.5, 0.52, 0.56), Type::Color, PAINT;
    }

    /// Lets the player edit Text.
    UITextInput(text_inputs) for GUI [control(), brings(Component::UITextSource)] => {
        /// Shown while Text is empty.
        PlaceholderText => placeholder: Arc<str> = Arc::default(), Type::Text, TEXT;
        /// The placeholder's colour.
        PlaceholderColor3 => placeholder_color: Vec3 = Vec3::new(0.65, 0.68, 0.76), Type::Color, PAINT;
        /// The most characters, as the player sees them, that can be typed; 0 is no limit.
        MaxLength => max_length: u32 = 0, COUNT, ;
        /// Shows a dot for each character, and lets nothing be copied.
        Password => is_password: bool = false, Type::Bool, TEXT;
        /// The colour of the caret and, faded, of the selection.
        CursorColor3 => cursor_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// Wraps the text, and makes Enter start a line; Ctrl+Enter submits.
        MultiLine => is_multi_line: bool = false, Type::Bool, TEXT | STYLE;
    }

    /// A switch. Any Text is its label.
    UIToggle(toggles) for GUI [control()] => {
        /// Whether it is switched on.
        On => is_on: bool = false, Type::Bool, PAINT | STYLE [unstyled()];
    }

    /// Draws a toggle as a box with a tick.
    UICheckbox(checkboxes) for GUI [invalidates(Invalidates::TEXT.union(Invalidates::HIT))] => {}

    UISlider(sliders) for GUI [control()] => {
        /// How many values it has.
        Steps => steps: u16 = 2, Type::Whole(2.0, 255.0), PAINT;
        /// The step that it is at. It reads as a whole number from 0 to Steps − 1.
        Value => value: f32 = 0.0, Type::Number, PAINT [unstyled(), reads_as(hooks::slider_step)];
        /// The way that a slider's or toggle's track runs. Values rise to the right, or upwards.
        TrackAxis => axis: TrackAxis = TrackAxis::Horizontal, Type::Enum(TrackAxis::NAMES), PAINT | STYLE;
    }

    /// Apart from the controls' own components, so that the wrong one cannot turn a slider into a toggle.
    UITrackColors(track_colors) for GUI => {
        /// A toggle's track or box while it is on.
        OnColor3 => on_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// A toggle's track, or a checkbox's outline, while it is off.
        OffColor3 => off_color: Vec3 = TRACK, Type::Color, PAINT;
        /// A toggle's knob, or a checkbox's tick.
        KnobColor3 => knob_color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// A slider's track, up to its thumb.
        FillColor3 => fill_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// The rest of a slider's track.
        TrackColor3 => track_color: Vec3 = TRACK, Type::Color, PAINT;
        /// A slider's thumb.
        ThumbColor3 => thumb_color: Vec3 = Vec3::ONE, Type::Color, PAINT;
    }

    UIProgressBar(progress_bars) for GUI => {
        /// The share that is filled. It reads as clamped from 0 to 1.
        Progress => progress: f32 = 0.0, Type::Number, PAINT [reads_as(hooks::clamp_to_one)];
        /// The filled part's colour.
        ProgressColor3 => color: Vec3 = ACCENT, Type::Color, PAINT;
        /// The colour of the rest.
        ProgressTrackColor3 => track_color: Vec3 = Vec3::new(0.24, 0.26, 0.35), Type::Color, PAINT;
        /// An image that covers the bar and is revealed as it fills, in place of ProgressColor3.
        ProgressImage => image: Arc<str> = Arc::from("0"), Type::String, PAINT [asset(AssetKind::Image)];
    }

    /// Shows the selected option or, with none, Text.
    UIDropdown(dropdowns) for GUI [control(), brings(Component::UITextSource)] => {
        /// What there is to choose from.
        Options => options: Arc<[Arc<str>]> = Arc::default(), Type::Strings, TEXT;
        /// The chosen option, from 1; 0 is none.
        SelectedIndex => selected_index: u16 = 0, Type::Whole(0.0, u16::MAX as f32), TEXT [unstyled()];
        /// Whether its list shows. The list has the focus, and closes when it loses it.
        Open => is_open: bool = false, Type::Bool, PAINT | HIT [unstyled()];
        /// The list's plate.
        ListColor3 => list_color: Vec3 = Vec3::new(0.15, 0.17, 0.23), Type::Color, PAINT;
        /// The plate of the option that would be chosen.
        HighlightColor3 => highlight_color: Vec3 = Vec3::new(0.23, 0.29, 0.47), Type::Color, PAINT;
    }

    UIFocus(focuses) for GUI => {
        /// Whether it can have focus. Until it is written, clickable nodes and controls can.
        Focusable => focusable: Option<bool> = None, Type::Bool, HIT [reads_as(hooks::is_focusable)];
        /// While it is the topmost that shows, it keeps focus and the pointer inside itself.
        Modal => is_modal: bool = false, Type::Bool, HIT [unstyled()];
        /// Where focus goes on Up, if that node can take it.
        NextUp => next_up: Option<Link> = None, Type::Entity, ;
        /// The same for Down.
        NextDown => next_down: Option<Link> = None, Type::Entity, ;
        /// The same for Left.
        NextLeft => next_left: Option<Link> = None, Type::Entity, ;
        /// The same for Right.
        NextRight => next_right: Option<Link> = None, Type::Entity, ;
        /// What a screen reader calls it, in place of its text.
        AccessibleName => accessible_name: Arc<str> = Arc::default(), Type::String, HIT;
    }

    UIStyle(styles) for GUI => {
        /// The style that fills what is not written directly. Empty is the one named for its prefab.
        Style => style: Arc<str> = Arc::default(), Type::String, STYLE [unstyled()];
    }

    UITransition(transitions) for GUI => {
        /// The seconds that a change of state, style or theme takes to show.
        Transition => seconds: f32 = 0.0, LENGTH, ;
    }

    UITheme(themes) for GUI => {
        /// The theme of the node and its subtree. Empty is the one above it, or Styles.Theme.
        Theme => theme: Arc<str> = Arc::default(), Type::String, STYLE | PAINT [unstyled()];
    }

    /// Puts a root on its parent part's +Z face.
    UISurface(surfaces) for GUI [invalidates(Invalidates::TREE)] => {
        /// A panel's width and height, in metres. Zero is its part's face, or 100 design units a metre.
        WorldSize => size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT | VIEW;
        /// Shifts a panel, in metres: along its part's axes, or for a billboard the world's.
        WorldOffset => offset: Vec3 = Vec3::ZERO, Type::Vector3, LAYOUT | VIEW;
    }

    /// Turns a panel to face the camera.
    UIBillboard(billboards) for GUI [invalidates(Invalidates::TREE)] => {}

    /// A place in the 3D world. On its own it neither collides nor is drawn.
    Transform(part_transforms) for PART [part_of(Component::Body)] => {
        /// A part's centre, in metres.
        PartPosition => position: Vec3 = Vec3::ZERO, Type::Vector3, POSE
            [named_as(Property::Position), provisional_if(hooks::is_flat)];
        /// How a part is turned, in degrees: about Y, then its own X, then its own Z.
        Orientation => orientation: Vec3 = Vec3::ZERO, Type::Vector3, POSE [provisional_if(hooks::is_flat)];
    }

    /// Gives a transform a volume, which collides and is drawn.
    Body(bodies) for PART [brings(Component::Transform)] => {
        /// A part's extent, in metres.
        PartSize => size: Vec3 = Vec3::ONE, Type::Vector3, COLLIDER | MATERIAL
            [named_as(Property::Size), provisional_if(hooks::is_flat)];
        /// How fast a loose part or a character is moving, in metres a second.
        Velocity => velocity: Vec3 = Vec3::ZERO, Type::Vector3, [provisional_if(hooks::is_flat)];
    }

    Material(materials) for PART => {
        /// What fills a part's Size. A cylinder stands along Y.
        Shape => shape: Shape = Shape::Box, Type::Enum(Shape::NAMES), COLLIDER | MATERIAL;
        /// The path of a .gltf or .glb file, which is stretched to Size in place of Shape.
        Mesh => mesh: Arc<str> = Arc::default(), Type::String, COLLIDER | MATERIAL [asset(AssetKind::Mesh)];
        /// A part's colour. It tints a Texture or a Mesh only once it is written.
        Color => color: Vec3 = Vec3::new(0.64, 0.64, 0.66), Type::Color, MATERIAL;
        /// From 0, solid, to 1, unseen.
        Transparency => transparency: f32 = 0.0, Type::Number, COLLIDER | MATERIAL;
        /// An image on each of a part's faces, named as Image is. Where it is clear, so is the part.
        Texture => texture: Arc<str> = Arc::default(), Type::String, MATERIAL [asset(AssetKind::Image)];
        /// The columns and rows of Texture. Zero is what `[sheets]` says, or else one cell.
        PartSheetSize => sheet_size: Vec2 = Vec2::ZERO, Type::Vector2, MATERIAL
            [named_as(Property::SheetSize), provisional_if(hooks::always)];
        /// The cell of Texture to show, along the rows from 0.
        PartCell => cell: u32 = 0, COUNT, MATERIAL
            [named_as(Property::Cell), provisional_if(hooks::always)];
    }

    Solid(solids) for PART => {
        /// When true, only scripts move a part. When false, the server's physics does.
        Anchored => is_anchored: bool = true, Type::Bool, COLLIDER;
        /// When false, things pass through a part. It still fires Touched, and stops rays.
        CanCollide => can_collide: bool = true, Type::Bool, COLLIDER;
    }

    /// A character's.
    Humanoid(humanoids) for PART => {
        /// At 0 a character is dead. It reads as clamped from 0 to MaxHealth.
        Health => health: f32 = 100.0, Type::Number, [reads_as(hooks::health_left), on_change(hooks::follow_health)];
        /// The most Health that it can have.
        MaxHealth => max_health: f32 = 100.0, LENGTH, [on_change(hooks::follow_max_health)];
        /// In metres a second.
        WalkSpeed => walk_speed: f32 = 5.0, SPEED, ;
        /// How fast a jump leaves the ground, in metres a second.
        JumpPower => jump_power: f32 = 5.5, SPEED, ;
        /// Where a character that has no player walks. A length of 1 is full speed.
        MoveDirection => move_direction: Vec3 = Vec3::ZERO, Type::Vector3, ;
    }

    /// The camera's.
    Lens(lenses) for PART => {
        /// The angle from the top of the window to the bottom, in degrees.
        FieldOfView => field_of_view: f32 = 70.0, Type::Range(1.0, 170.0), ;
        /// The part that the camera orbits. Until it is written, the local character.
        Subject => subject: Option<Link> = None, Type::Entity,
            [checked_by(hooks::check_subject), reads_as(hooks::camera_subject), on_write(hooks::resume_orbit)];
        /// How far off it orbits, in metres. The wheel changes it.
        OrbitDistance => distance: f32 = 6.0, Type::Range(0.0, 1000.0), ;
    }

    /// `World`'s own.
    Climate(climates) for PART => {
        /// In metres a second, each second. `Physics.Gravity` is the same thing.
        Gravity => gravity: Vec3 = Vec3::new(0.0, -9.81, 0.0), Type::Vector3, ;
        /// The seconds from a player's death to their next character.
        RespawnTime => respawn_time: f32 = 2.0, LENGTH, ;
        /// A character that falls below this height dies.
        FallLimit => fall_limit: f32 = -50.0, Type::Number, ;
        /// The way to the sun.
        SunDirection => sun_direction: Vec3 = Vec3::new(0.45, 0.75, 0.55), Type::Vector3, ;
        /// The sun's light.
        SunColor => sun_color: Vec3 = Vec3::new(1.0, 0.97, 0.9), Type::Color, ;
        /// The sky overhead.
        SkyColor => sky_color: Vec3 = Vec3::new(0.33, 0.56, 0.9), Type::Color, ;
        /// The sky at the horizon. It also lights what is in shade, and hazes what is far off.
        HorizonColor => horizon_color: Vec3 = Vec3::new(0.8, 0.87, 0.95), Type::Color, ;
    }
    ;
    unstored {
        /// The entity that holds this one, or nil.
        Parent: Type::Entity, Link;
        /// The one player who is sent this subtree; nil is everyone. Server only.
        ReplicateTo: Type::Player, Link;
        /// World's: the client's camera.
        Camera: Type::Entity, Derived;
        /// World's: `screen`, whose AbsoluteSize is the window's.
        Screen: Type::Entity, Derived;
        /// A player's ID.
        UserId: Type::Number, Derived;
        /// A number that equal texts share.
        TextId: Type::Number, Derived;
        /// The top left corner in its root, before any Offset, Rotation or Scale.
        AbsolutePosition: Type::Vector2, Computed;
        /// The size that layout gave it; zero while it is not shown.
        AbsoluteSize: Type::Vector2, Computed;
        /// The size of a scrolling frame's canvas.
        AbsoluteCanvasSize: Type::Vector2, Computed;
        /// The text as it is shown: Text, or a control's placeholder, dots or option, translated.
        DisplayText: Type::Text, Derived;
        /// The size of the text, as wrapped.
        TextBounds: Type::Vector2, Computed;
        /// How many lines the text takes.
        LineCount: Type::Number, Computed;
        /// Whether the pointer is over it.
        IsHovered: Type::Bool, Computed;
        /// Whether it is held down.
        IsPressed: Type::Bool, Computed;
        /// Whether it has focus.
        IsFocused: Type::Bool, Computed;
        /// Whether Activated fired this frame.
        WasActivated: Type::Bool, Computed;
    }
}

const _: () = assert!(size_of::<components::UITextStyle>() == 44);
