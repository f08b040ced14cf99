//! Every property, declared once: its component, name, type, default, range, dirty flags, any rules of
//! its own, and its line in the manual.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use shipyard::advanced::Storage;
use shipyard::advanced::tracking::TrackingTimestamp;
use shipyard::sparse_set::SparseSet;

use super::declare::property_table;
use super::enums::{
    AccessibleRole, Align, Axis, Curve, Ease, FillMode, Justify, LayoutDirection, ResampleMode,
    ScaleType, Shape, SizeMode, SurfaceFace, TextOverflow, TextXAlignment, TextYAlignment,
    TrackAxis,
};
use super::rules::Writer;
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
const WEIGHT: Type = Type::Range(0.0, 1e6);
const SPEED: Type = Type::Range(0.0, 1000.0);
const PIECE: Type = Type::Range(0.0, 512.0);
const RANK: Type = Type::Whole(i16::MIN as f32, i16::MAX as f32);

/// A count of up to 2^24, the limit of exact whole numbers in an `f32`.
const COUNT: Type = Type::Whole(0.0, 16_777_216.0);
const PLACE: Type = Type::Whole(-1.0, 16_777_216.0);
const ACCENT: Vec3 = Vec3::new(0.49, 0.64, 1.0);
const TRACK: Vec3 = Vec3::new(0.41, 0.44, 0.55);

fn no_image() -> Arc<str> {
    Arc::from("0")
}

property_table! {
    /// An entity's name. Attached when Name is first set.
    Identity(identities) for ANY => {
        /// The entity's name, which FindFirstChild searches for. Defaults to the name of its prefab.
        Name => name: Arc<str> = Arc::default(), Type::String, ;
    }

    Attached(attached) for ANY => {
        /// The paths of scripts that run while the entity lives, with it as `self`, each on its own side.
        Scripts => scripts: Arc<[Arc<str>]> = Arc::default(), Type::Strings, [on_change(hooks::queue_scripts)];
    }

    /// A player's character and respawn point.
    Avatar(avatars) for ANY => {
        /// The character that a player controls, or nil.
        Character => character: Option<Link> = None, Type::Entity, [on_change(hooks::announce_character)];
        /// The part on which a player next spawns. If unset, a SpawnLocation is used.
        RespawnLocation => respawn_location: Option<Link> = None, Type::Entity, ;
        /// The part that World.StreamRadius is measured from for a player. If unset, it is their character.
        StreamFocus => stream_focus: Option<Link> = None, Type::Entity, [written_by(Writer::Server)];
        /// A player's round trip to the server, in seconds. Read only.
        Ping => ping: f32 = 0.0, LENGTH, [written_by(Writer::Engine)];
    }

    /// How an entity replicates.
    Replication(replications) for ANY => {
        /// The player whose client moves this entity, or nil for the server. Server only.
        NetworkOwner => owner: Option<Link> = None, Type::Entity, COLLIDER
            [written_by(Writer::Server), checked_by(hooks::check_player)];
        /// The fastest that NetworkOwner may move this entity, in metres a second; 0 is no limit. Server only.
        MaxOwnerSpeed => max_owner_speed: f32 = 0.0, LENGTH, [written_by(Writer::Server)];
        /// Whether this child of World reaches every client, whatever StreamRadius is. Server only.
        AlwaysReplicate => is_always_sent: bool = false, Type::Bool, [written_by(Writer::Server)];
    }

    /// Makes an entity take part in layout.
    UIRect(rects) for GUI [invalidates(Invalidates::TREE)] => {
        /// Where the node's AnchorPoint sits in the parent's content box. Lists and grids ignore it.
        Position => position: UDim2 = UDim2::ZERO, Type::UDim2, LAYOUT;
        /// The node's size, on each axis whose size mode is Fixed.
        Size => size: UDim2 = UDim2::ZERO, Type::UDim2, LAYOUT [restyles_when_written()];
        /// The node's maximum size; 0 on an axis is no limit. A maximum width makes text wrap.
        MaxSize => max_size: UDim2 = UDim2::ZERO, Type::UDim2, LAYOUT;
        /// The node's minimum size, in pixels. Takes priority over MaxSize.
        MinSize => min_size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT;
        /// The point of the node that Position places: (0, 0) is top left, (1, 1) bottom right.
        AnchorPoint => anchor: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT;
        /// How the width is set: Fixed uses Size, Fit the content, and Grow a list's spare space.
        SizeModeX => mode_x: SizeMode = SizeMode::Fixed, Type::Enum(SizeMode::NAMES), LAYOUT;
        /// How the height is set: Fixed uses Size, Fit the content, and Grow a list's spare space.
        SizeModeY => mode_y: SizeMode = SizeMode::Fixed, Type::Enum(SizeMode::NAMES), LAYOUT;
        /// Width divided by height. Above 0, the node's height is computed from its width.
        AspectRatio => aspect_ratio: f32 = 0.0, LENGTH, LAYOUT;
        /// The space between the node's edges and its text and children.
        Padding => padding: Rect = Rect::ZERO, Type::Sides, LAYOUT;
        /// The space that a list leaves around the node.
        OuterMargin => margin: Rect = Rect::ZERO, Type::Sides, LAYOUT;
    }

    /// How a node shares a list's room, and where else its margin counts.
    UIItem(items) for GUI => {
        /// A Grow child's share of a list's spare space, beside its siblings' weights.
        GrowWeight => grow_weight: f32 = 1.0, WEIGHT, LAYOUT;
        /// How readily a child of an overfull list gives way, down to its MinSize. At 0 it never does.
        Shrink => shrink: f32 = 0.0, WEIGHT, LAYOUT;
        /// Makes OuterMargin count outside a list too: in a grid's cell, or from the parent's edges.
        AlwaysUseMargin => always_uses_margin: bool = false, Type::Bool, LAYOUT;
    }

    UIDirection(directions) for GUI => {
        /// The side that the subtree's lists, grids, controls and text start from. Unset, it is the parent's.
        Direction => direction: Option<LayoutDirection> = None, Type::Enum(LayoutDirection::NAMES), STYLE
            [unstyled(), reads_as(hooks::inherited_direction)];
    }

    UIRoot(roots) for GUI => {
        present {
            /// Whether the entity is the root of its own UI tree, covering the window.
            UIRoot = true, TREE [unstyled()];
        }
        /// A virtual resolution for the root's subtree, scaled to fit the window. Zero turns scaling off.
        DesignSize => design_size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT | VIEW [unstyled()];
        /// Keeps a root's children clear of a screen's notches and rounded corners.
        SafeArea => keeps_to_safe_area: bool = false, Type::Bool, LAYOUT [unstyled()];
    }

    UIHidden(hidden) for GUI => {
        present {
            /// When false, the node and its descendants are hidden, and take no space, input or CPU time.
            Visible = false, TREE;
        }
    }

    UIClips(clips) for GUI => {
        present {
            /// Whether descendants are clipped to the node, for both drawing and pointer input.
            ClipsDescendants = true, VIEW;
        }
    }

    UIClickable(clickables) for GUI [takes_input()] => {
        present {
            /// Whether the node receives pointer input, over itself and its descendants.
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
            /// Takes the node out of its parent's layout and clipping, and draws it above everything else.
            Popup = true, TREE;
        }
    }

    UIOrder(orders) for GUI => {
        /// The draw order among siblings, or among roots. Higher values are drawn on top.
        ZIndex => z_index: i16 = 0, RANK, ORDER;
        /// The node's order in a list or grid. Lower values come first.
        LayoutOrder => layout_order: i16 = 0, RANK, ORDER;
    }

    /// The background: a filled rectangle behind everything else that the node draws, except its shadow.
    UIFrame(frames) for GUI => {
        /// The background's colour.
        BackgroundColor3 => color: Vec3 = Vec3::new(0.64, 0.64, 0.66), Type::Color, PAINT;
        /// The background's transparency, from 0 (opaque) to 1. A visible background blocks the pointer.
        BackgroundTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UIStroke(strokes) for GUI => {
        /// The border's colour.
        BorderColor3 => color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The border's width in pixels, drawn inside the node's rectangle.
        BorderSizePixel => width: f32 = 1.0, LENGTH, PAINT;
        /// The border's transparency, from 0 (opaque) to 1 (invisible).
        BorderTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UICorner(corners) for GUI => {
        /// Rounds the background, image, border and clipping. Limited to half the node's shorter side.
        CornerRadius => radius: f32 = 8.0, LENGTH, PAINT;
    }

    UICorners(corner_radii) for GUI => {
        /// Four radii in place of CornerRadius, clockwise from the top left. Unset, each is CornerRadius.
        CornerRadii => radii: Option<Rect> = None, Type::Sides, PAINT [reads_as(hooks::radii_in_effect)];
    }

    UIGroup(groups) for GUI => {
        /// Fades the node and its descendants as one picture, so that none shows through another.
        GroupOpacity => opacity: f32 = 1.0, Type::Number, VIEW;
    }

    UIBackdrop(backdrops) for GUI => {
        /// Blurs what is behind the node's background by this radius, in pixels, as CSS's blur does.
        BackdropBlur => blur: f32 = 0.0, LENGTH, PAINT;
    }

    /// Images in place of the shapes of a background or a control. Each uses the node's ResampleMode and TexelSize.
    UISkin(skins) for GUI => {
        /// An image in place of the background's colour. BackgroundTransparency fades it.
        BackgroundImage => background: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a toggle's knob, or of the tick in a checkbox or a dropdown's list.
        KnobImage => knob: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a toggle's track, or a checkbox's box, while it is on.
        OnImage => on: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a toggle's track, or a checkbox's box, while it is off.
        OffImage => off: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a slider's thumb.
        ThumbImage => thumb: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a slider's or progress bar's track, and of a toggle's in place of a missing OnImage or OffImage.
        TrackImage => track: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a slider's or progress bar's filled part, or of a dropdown's highlighted option.
        FillImage => fill: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a scroll bar's thumb.
        ScrollBarImage => scroll_bar: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image of a dropdown's arrow, pointing down. It is flipped while the list is open.
        ArrowImage => arrow: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The image behind a dropdown's list.
        ListImage => list: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// The side of a slider's thumb, in pixels; 0 suits it to the slider.
        ThumbSize => thumb_size: f32 = 0.0, PIECE, PAINT;
        /// The thickness of a slider's track, in pixels; 0 suits it to the slider.
        TrackThickness => track_thickness: f32 = 0.0, PIECE, PAINT;
        /// The gap between a toggle's knob and the edge of its track, in pixels. Unset, it suits the track.
        KnobInset => knob_inset: Option<f32> = None, Type::Range(-256.0, 256.0), PAINT;
    }

    UIGradient(gradients) for GUI => {
        /// The end colour of a background gradient, which starts at BackgroundColor3.
        GradientColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The gradient's direction, in degrees: 0 is rightwards, and 90 downwards.
        GradientAngle => angle: f32 = 90.0, Type::Number, PAINT;
        /// The transparency at the gradient's GradientColor3 end. Defaults to BackgroundTransparency.
        GradientTransparency => transparency: Option<f32> = None, Type::Number, PAINT;
    }

    /// A drop shadow: a blurred copy of the node's rounded rectangle, drawn behind the node.
    UIShadow(shadows) for GUI => {
        /// The shadow's colour.
        ShadowColor3 => color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The shadow's offset from the node, in pixels.
        ShadowOffset => offset: Vec2 = Vec2::ZERO, Type::Vector2, PAINT;
        /// The shadow's blur radius, as in CSS: roughly how far it fades on each side of its edge.
        ShadowBlur => blur: f32 = 0.0, LENGTH, PAINT;
        /// The shadow's transparency, from 0 (opaque) to 1 (invisible).
        ShadowTransparency => transparency: f32 = 0.5, Type::Number, PAINT;
    }

    /// Transforms a subtree for drawing and hit testing, without affecting layout.
    UITransform(transforms) for GUI => {
        /// Shifts the node and its descendants, in pixels, without affecting layout.
        Offset => offset: Vec2 = Vec2::ZERO, Type::Vector2, VIEW;
        /// Rotates the node and its descendants about Pivot, in degrees clockwise.
        Rotation => rotation: f32 = 0.0, Type::Number, VIEW;
        /// Scales the node and its descendants about Pivot.
        Scale => scale: f32 = 1.0, Type::Number, VIEW;
        /// Multiplies Scale on each axis, for squash and stretch. Below zero it mirrors.
        Stretch => stretch: Vec2 = Vec2::ONE, Type::Vector2, VIEW;
        /// The centre for Rotation and Scale: (0, 0) is the node's top left, (1, 1) its bottom right.
        Pivot => pivot: Vec2 = Vec2::splat(0.5), Type::Vector2, VIEW;
        /// Fades each layer of the node and its descendants, from 0 (invisible) to 1 (unchanged).
        Opacity => opacity: f32 = 1.0, Type::Number, VIEW;
    }

    UIImage(images) for GUI => {
        /// A PNG, JPEG or WebP file: its path in the game, or a decimal ID for `assets/ID.*`. "0" is none.
        Image => image: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
        /// A tint that is multiplied into the image. Stored with 8 bits per channel.
        ImageColor3 => color: [u8; 3] = [255; 3], Type::Color, PAINT;
        /// The image's transparency, from 0 (opaque) to 1 (invisible).
        ImageTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
        /// How the image fills the node.
        ScaleType => scale_type: ScaleType = ScaleType::Stretch, Type::Enum(ScaleType::NAMES), PAINT;
        /// With ScaleType Slice, the widths of the image's borders that do not stretch, in texels.
        SliceBorder => slice_border: Rect = Rect::ZERO, Type::Sides, PAINT;
        /// With ScaleType Slice or Tile, the size of one texel on screen, in pixels.
        TexelSize => texel_size: f32 = 1.0, Type::Range(0.01, 1024.0), PAINT;
        /// How the image is filtered. Pixelated keeps each texel a hard square, for pixel art.
        ResampleMode => resample_mode: ResampleMode = ResampleMode::Default, Type::Enum(ResampleMode::NAMES), PAINT;
        /// A sprite sheet's columns and rows. Zero uses `[sheets]` in game.toml, or else one cell.
        SheetSize => sheet_size: Vec2 = Vec2::ZERO, Type::Vector2, PAINT;
        /// The sprite sheet cell to show, counted row by row from 0. Wraps around after the last cell.
        Cell => cell: u32 = 0, COUNT, PAINT;
        /// The region of the image to show, in texels, in place of Cell. An empty rectangle is ignored.
        ImageRect => rect: Rect = Rect::ZERO, Type::Sides, PAINT;
        packed flags {
            /// Mirrors the image from left to right.
            FlipX => flip_x @ 0, PAINT;
            /// Mirrors the image from top to bottom.
            FlipY => flip_y @ 1, PAINT;
        }
    }

    /// A polyline with round ends, drawn over the node's background and image.
    UILine(lines) for GUI => {
        /// The points that the line joins, in pixels from the node's top left corner.
        Points => points: Arc<[Vec2]> = Arc::default(), Type::Vectors, PAINT;
        /// The line's width, in pixels.
        LineWidth => width: f32 = 2.0, LENGTH, PAINT;
        /// The line's colour.
        LineColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The line's transparency, from 0 (opaque) to 1 (invisible).
        LineTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UITextSource(text_sources) for GUI => {
        /// The text to show. It is never parsed as markup. A number is converted to a string.
        Text => text: Arc<str> = Arc::default(), Type::Text, TEXT;
        /// When true, the text is never translated. Use it for text such as a player's name.
        NoTranslate => no_translate: bool = false, Type::Bool, TEXT;
    }

    UITextStyle(text_styles) for GUI => {
        /// The font size (em size), in pixels.
        TextSize => size: f32 = 14.0, Type::Range(1.0, 512.0), TEXT;
        /// The text's colour.
        TextColor3 => color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The text's transparency, from 0 (opaque) to 1 (invisible).
        TextTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
        /// The text outline's colour.
        TextStrokeColor3 => stroke_color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The text outline's width, in pixels. Limited to a fifth of TextSize when drawn.
        TextStrokeWidth => stroke_width: f32 = 0.0, LENGTH, PAINT;
        /// The text outline's transparency, from 0 (opaque) to 1 (invisible).
        TextStrokeTransparency => stroke_transparency: f32 = 0.0, Type::Number, PAINT;
        /// The horizontal alignment of each line of text in the content box.
        TextXAlignment => x_alignment: TextXAlignment = TextXAlignment::Left,
            Type::Enum(TextXAlignment::NAMES), PAINT;
        /// The vertical alignment of the text in the content box.
        TextYAlignment => y_alignment: TextYAlignment = TextYAlignment::Top,
            Type::Enum(TextYAlignment::NAMES), PAINT;
        packed flags {
            /// Draws the text in bold.
            Bold => bold @ 0, TEXT;
            /// Draws the text in italics.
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
        /// The height of a line of text, as a multiple of TextSize.
        LineHeight => line_height: f32 = 1.2, LENGTH, TEXT;
        /// The path of a TrueType or OpenType file in the game. Empty uses the built-in font.
        Font => font: Arc<str> = Arc::default(), Type::String, TEXT [asset(AssetKind::Font)];
        /// The most lines of text to show; 0 is no limit.
        MaxLines => max_lines: u32 = 0, COUNT, TEXT;
        /// How text that does not fit the node is shown.
        TextOverflow => overflow: TextOverflow = TextOverflow::Visible, Type::Enum(TextOverflow::NAMES), TEXT;
        /// Shrinks the text from TextSize until it fits the node.
        TextScaled => is_scaled: bool = false, Type::Bool, TEXT;
        /// The size below which TextScaled shrinks the text no further.
        MinTextSize => min_size: f32 = 8.0, Type::Range(1.0, 512.0), TEXT;
        /// The space that is added after each character, in pixels.
        LetterSpacing => letter_spacing: f32 = 0.0, Type::Range(-512.0, 512.0), TEXT;
    }

    /// A copy of the text in one colour, drawn behind it.
    UITextShadow(text_shadows) for GUI => {
        /// The text shadow's colour.
        TextShadowColor3 => color: Vec3 = Vec3::ZERO, Type::Color, PAINT;
        /// The text shadow's offset, in pixels. At zero there is no shadow.
        TextShadowOffset => offset: Vec2 = Vec2::ZERO, Type::Vector2, PAINT;
        /// The text shadow's transparency, from 0 (opaque) to 1 (invisible).
        TextShadowTransparency => transparency: f32 = 0.0, Type::Number, PAINT;
    }

    UIInheritText(heirs) for GUI => {
        present {
            /// Takes each text property that the node has not written from the nearest ancestor that has.
            InheritText = true, TEXT;
        }
    }

    /// Per-character text effects. They count the code points of DisplayText.
    UITextEffects(text_effects) for GUI => {
        /// How many characters of the text are drawn; −1 draws all.
        VisibleCharacters => visible: i32 = -1, PLACE, PAINT;
        /// Consecutive runs of the text, each with its own colour, style, link or image. Set with SetTextSpans.
        TextSpans => spans: Arc<[TextSpan]> = Arc::default(), Type::Spans, PAINT [on_change(hooks::follow_spans)];
        /// The offset of each character of the text, in pixels. Set with SetGlyphOffsets.
        GlyphOffsets => offsets: Arc<[Vec2]> = Arc::default(), Type::Vectors, PAINT;
    }

    /// Lets the pointer and focus reach the text's links. It comes and goes with them.
    UILinks(links) for GUI [takes_input(), invalidates(Invalidates::HIT)] => {}

    /// Stacks the visible children along one axis.
    UIListLayout(lists) for GUI [conflicts_with(Component::UIGridLayout)] => {
        /// The direction in which a list stacks its children.
        Axis => axis: Axis = Axis::Vertical, Type::Enum(Axis::NAMES), LAYOUT;
        /// How a list aligns its children across its Axis.
        Align => align: Align = Align::Start, Type::Enum(Align::NAMES), LAYOUT;
        /// How a list distributes spare space along its Axis.
        Justify => justify: Justify = Justify::Start, Type::Enum(Justify::NAMES), LAYOUT;
        /// The gap between a list's children, and between its wrapped lines, in pixels.
        Spacing => spacing: f32 = 0.0, Type::Number, LAYOUT;
        /// The gap between a list's wrapped lines, in place of Spacing.
        WrapSpacing => wrap_spacing: Option<f32> = None, Type::Number, LAYOUT;
        /// Whether a list starts a new line when a child would overflow.
        Wrap => wrap: bool = false, Type::Bool, LAYOUT;
        /// Extra space inside a list's left edge, added to Padding.
        MarginLeft => margin_left: f32 = 0.0, Type::Number, LAYOUT;
        /// Extra space inside a list's top edge, added to Padding.
        MarginTop => margin_top: f32 = 0.0, Type::Number, LAYOUT;
        /// Extra space inside a list's right edge, added to Padding.
        MarginRight => margin_right: f32 = 0.0, Type::Number, LAYOUT;
        /// Extra space inside a list's bottom edge, added to Padding.
        MarginBottom => margin_bottom: f32 = 0.0, Type::Number, LAYOUT;
    }

    /// Puts the visible children in equal cells, left to right and then down.
    UIGridLayout(grids) for GUI [conflicts_with(Component::UIListLayout)] => {
        /// The size of every child of a grid, in pixels.
        CellSize => cell_size: Vec2 = Vec2::splat(64.0), Type::Vector2, LAYOUT;
        /// The gap between a grid's cells, in pixels.
        CellPadding => cell_padding: f32 = 0.0, Type::Number, LAYOUT;
        /// The number of columns in a grid; 0 is as many as fit.
        Columns => columns: u16 = 1, Type::Whole(0.0, u16::MAX as f32), LAYOUT;
    }

    /// Clips the children, and lets the wheel scroll them.
    UIScrollingFrame(scrolling_frames) for GUI [invalidates(Invalidates::LAYOUT)] => {
        /// The size of the scrollable area. On an axis that is 0, it fits the children.
        CanvasSize => canvas_size: UDim2 = UDim2::ZERO, Type::UDim2, VIEW;
        /// The scroll offset on this client. Reading it gives a value clamped to the canvas.
        CanvasPosition => canvas_position: Vec2 = Vec2::ZERO, Type::Vector2, VIEW [unstyled()];
        /// The width of the scroll bars; 0 hides them.
        ScrollBarThickness => bar_thickness: f32 = 4.0, LENGTH, PAINT;
        /// The scroll bars' colour. The default is visible on both light and dark backgrounds.
        ScrollBarColor3 => bar_color: Vec3 = Vec3::new(0.5, 0.52, 0.56), Type::Color, PAINT;
        /// Makes each turn of the wheel glide to its end, in about a fifth of a second.
        SmoothScrolling => is_smooth: bool = false, Type::Bool, ;
    }

    /// Lets the player edit Text.
    UITextInput(text_inputs) for GUI [control(), brings(Component::UITextSource)] => {
        /// The hint that a text box shows while its Text is empty.
        PlaceholderText => placeholder: Arc<str> = Arc::default(), Type::Text, TEXT;
        /// The placeholder's colour.
        PlaceholderColor3 => placeholder_color: Vec3 = Vec3::new(0.65, 0.68, 0.76), Type::Color, PAINT;
        /// The most characters (graphemes) that can be typed into a text box; 0 is no limit.
        MaxLength => max_length: u32 = 0, COUNT, ;
        /// Makes a text box show a dot for each character, and disables copying.
        Password => is_password: bool = false, Type::Bool, TEXT;
        /// The colour of a text box's caret. The selection uses a faded version.
        CursorColor3 => cursor_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// Makes a text box wrap its text. Enter then starts a new line, and Ctrl+Enter submits.
        MultiLine => is_multi_line: bool = false, Type::Bool, TEXT | STYLE;
        /// Lets the player select and copy a text box's text, and not change it.
        ReadOnly => is_read_only: bool = false, Type::Bool, HIT;
        /// The index of the byte after a text box's caret, from 1; −1 while the box lacks focus.
        CursorPosition => cursor_position: i32 = -1, PLACE, HIT [unstyled()];
        /// The other end of a text box's selection, counted as CursorPosition is; −1 with no selection.
        SelectionStart => selection_start: i32 = -1, PLACE, HIT [unstyled()];
    }

    /// An on/off switch. Text, if set, is its label.
    UIToggle(toggles) for GUI [control()] => {
        /// Whether a toggle or checkbox is on.
        On => is_on: bool = false, Type::Bool, PAINT | STYLE [unstyled()];
    }

    /// Draws a toggle as a box with a tick.
    UICheckbox(checkboxes) for GUI [invalidates(Invalidates::TEXT.union(Invalidates::HIT))] => {}

    UISlider(sliders) for GUI [control()] => {
        /// The number of positions that a slider has.
        Steps => steps: u16 = 2, Type::Whole(2.0, 255.0), PAINT;
        /// A slider's current step. Reading it gives a whole number from 0 to Steps − 1.
        Value => value: f32 = 0.0, Type::Number, PAINT [unstyled(), reads_as(hooks::slider_step)];
        /// The direction of a slider's or toggle's track. Values rise to the right, or upwards.
        TrackAxis => axis: TrackAxis = TrackAxis::Horizontal, Type::Enum(TrackAxis::NAMES), PAINT | STYLE;
    }

    /// Toggle and slider colours. A separate component, so that setting a toggle's colour on a slider
    /// cannot turn it into a toggle.
    UITrackColors(track_colors) for GUI => {
        /// The colour of a toggle's track, or a checkbox's box, while it is on.
        OnColor3 => on_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// The colour of a toggle's track, or a checkbox's outline, while it is off.
        OffColor3 => off_color: Vec3 = TRACK, Type::Color, PAINT;
        /// The colour of a toggle's knob, or a checkbox's tick.
        KnobColor3 => knob_color: Vec3 = Vec3::ONE, Type::Color, PAINT;
        /// The colour of the filled part of a slider's track, up to its thumb.
        FillColor3 => fill_color: Vec3 = ACCENT, Type::Color, PAINT;
        /// The colour of the unfilled part of a slider's track.
        TrackColor3 => track_color: Vec3 = TRACK, Type::Color, PAINT;
        /// The colour of a slider's thumb.
        ThumbColor3 => thumb_color: Vec3 = Vec3::ONE, Type::Color, PAINT;
    }

    UIProgressBar(progress_bars) for GUI => {
        /// The fraction of a progress bar that is filled. Reading it gives a value clamped from 0 to 1.
        Progress => progress: f32 = 0.0, Type::Number, PAINT [reads_as(hooks::clamp_to_one)];
        /// The way that a progress bar fills. Radial is clockwise from the top, as for a cooldown.
        FillMode => fill_mode: FillMode = FillMode::Right, Type::Enum(FillMode::NAMES), PAINT;
        /// The colour of a progress bar's filled part.
        ProgressColor3 => color: Vec3 = ACCENT, Type::Color, PAINT;
        /// The colour of a progress bar's unfilled part.
        ProgressTrackColor3 => track_color: Vec3 = Vec3::new(0.24, 0.26, 0.35), Type::Color, PAINT;
        /// An image that spans a progress bar and is revealed as it fills, in place of ProgressColor3.
        ProgressImage => image: Arc<str> = no_image(), Type::String, PAINT [asset(AssetKind::Image)];
    }

    /// A dropdown. It shows the selected option, or Text if none is selected.
    UIDropdown(dropdowns) for GUI [control(), brings(Component::UITextSource)] => {
        /// The choices in a dropdown's list.
        Options => options: Arc<[Arc<str>]> = Arc::default(), Type::Strings, TEXT;
        /// The index of a dropdown's selected option, from 1; 0 is no selection.
        SelectedIndex => selected_index: u16 = 0, Type::Whole(0.0, u16::MAX as f32), TEXT [unstyled()];
        /// Whether a dropdown's list is open. The open list has focus, and closes on losing it.
        Open => is_open: bool = false, Type::Bool, PAINT | HIT [unstyled()];
        /// The background colour of a dropdown's list.
        ListColor3 => list_color: Vec3 = Vec3::new(0.15, 0.17, 0.23), Type::Color, PAINT;
        /// The background colour of the highlighted option in a dropdown's list.
        HighlightColor3 => highlight_color: Vec3 = Vec3::new(0.23, 0.29, 0.47), Type::Color, PAINT;
    }

    UIFocus(focuses) for GUI => {
        /// Whether the node can have focus. By default, clickable nodes and controls can.
        Focusable => focusable: Option<bool> = None, Type::Bool, HIT [reads_as(hooks::is_focusable)];
        /// Confines focus and the pointer to the node's subtree while it is the topmost visible modal.
        Modal => is_modal: bool = false, Type::Bool, HIT [unstyled()];
        /// The node that gets focus when Up is pressed on this one, if it can take focus.
        NextUp => next_up: Option<Link> = None, Type::Entity, ;
        /// The node that gets focus when Down is pressed on this one, if it can take focus.
        NextDown => next_down: Option<Link> = None, Type::Entity, ;
        /// The node that gets focus when Left is pressed on this one, if it can take focus.
        NextLeft => next_left: Option<Link> = None, Type::Entity, ;
        /// The node that gets focus when Right is pressed on this one, if it can take focus.
        NextRight => next_right: Option<Link> = None, Type::Entity, ;
        /// The name that a screen reader announces for the node, in place of its text.
        AccessibleName => accessible_name: Arc<str> = Arc::default(), Type::String, HIT;
    }

    /// What a screen reader takes a node for, where the node itself cannot show that.
    UIRole(roles) for GUI => {
        /// The node's part in a table. Auto goes by its components.
        AccessibleRole => role: AccessibleRole = AccessibleRole::Auto, Type::Enum(AccessibleRole::NAMES), HIT;
        /// How many rows a Table has, with its header, though only some are nodes.
        AccessibleCount => count: u32 = 0, COUNT, HIT;
        /// A Row's place in its table, from 1 at the header.
        AccessibleIndex => index: u32 = 0, COUNT, HIT;
    }

    UICursor(cursors) for GUI => {
        /// The pointer's look over the node and its descendants: a name such as Hand, or an image's path.
        Cursor => cursor: Arc<str> = Arc::from("Default"), Type::String, HIT
            [asset(AssetKind::Image), checked_by(hooks::check_cursor)];
    }

    UIStyle(styles) for GUI => {
        /// The style that supplies properties not set directly. Empty uses the style named after the prefab.
        Style => style: Arc<str> = Arc::default(), Type::String, STYLE [unstyled()];
    }

    UITransition(transitions) for GUI => {
        /// The duration, in seconds, of the animation when the node's state, style or theme changes.
        Transition => seconds: f32 = 0.0, LENGTH, ;
        /// The curve that a transition follows.
        TransitionCurve => curve: Curve = Curve::Linear, Type::Enum(Curve::NAMES), ;
        /// Which end of a transition has its curve's slow part.
        TransitionEase => ease: Ease = Ease::InOut, Type::Enum(Ease::NAMES), ;
    }

    UITheme(themes) for GUI => {
        /// The theme of the node and its descendants. Empty inherits an ancestor's, or else Styles.Theme.
        Theme => theme: Arc<str> = Arc::default(), Type::String, STYLE | PAINT [unstyled()];
    }

    /// Makes a UI root a 3D panel on a face of its parent part.
    UISurface(surfaces) for GUI [invalidates(Invalidates::TREE)] => {
        /// A 3D panel's size, in metres. Zero uses its part's face or, for a billboard, 100 units a metre.
        WorldSize => size: Vec2 = Vec2::ZERO, Type::Vector2, LAYOUT | VIEW;
        /// A 3D panel's offset, in metres, along its part's axes or, for a billboard, the world's.
        WorldOffset => offset: Vec3 = Vec3::ZERO, Type::Vector3, LAYOUT | VIEW;
        /// The face of its part that a 3D panel is on. Front is +Z, Right +X and Top +Y.
        SurfaceFace => face: SurfaceFace = SurfaceFace::Front, Type::Enum(SurfaceFace::NAMES), LAYOUT | VIEW;
        /// Draws a 3D panel over every part, and lets the pointer reach it through them.
        AlwaysOnTop => is_on_top: bool = false, Type::Bool, VIEW;
        /// The distance from the camera, in metres, beyond which a 3D panel is hidden; 0 is no limit.
        MaxDistance => max_distance: f32 = 0.0, LENGTH, VIEW;
    }

    /// Turns a 3D panel to face the camera.
    UIBillboard(billboards) for GUI [invalidates(Invalidates::TREE)] => {}

    /// A position and orientation in the 3D world. On its own it neither collides nor is drawn.
    Transform(part_transforms) for PART [part_of(Component::Body)] => {
        /// The position of a part's centre, in metres.
        PartPosition => position: Vec3 = Vec3::ZERO, Type::Vector3, POSE
            [named_as(Property::Position), provisional_if(hooks::is_flat)];
        /// A part's rotation, in degrees: about Y, then its own X, then its own Z.
        Orientation => orientation: Vec3 = Vec3::ZERO, Type::Vector3, POSE [provisional_if(hooks::is_flat)];
    }

    /// Gives a transform a volume, which collides and is drawn.
    Body(bodies) for PART [brings(Component::Transform)] => {
        /// A part's size, in metres.
        PartSize => size: Vec3 = Vec3::ONE, Type::Vector3, COLLIDER | MATERIAL
            [named_as(Property::Size), provisional_if(hooks::is_flat), on_change(hooks::note_resize)];
        /// The velocity of an unanchored part or a character, in metres a second.
        Velocity => velocity: Vec3 = Vec3::ZERO, Type::Vector3, [provisional_if(hooks::is_flat)];
    }

    Material(materials) for PART => {
        /// A part's shape, which is stretched to its Size. A cylinder's axis is Y.
        Shape => shape: Shape = Shape::Box, Type::Enum(Shape::NAMES), COLLIDER | MATERIAL;
        /// The path of a .gltf or .glb file, which is stretched to Size in place of Shape.
        Mesh => mesh: Arc<str> = Arc::default(), Type::String, COLLIDER | MATERIAL [asset(AssetKind::Mesh)];
        /// A part's colour. A Texture or Mesh is not tinted by default; set Color to tint it.
        Color => color: Vec3 = Vec3::new(0.64, 0.64, 0.66), Type::Color, MATERIAL;
        /// A part's transparency, from 0 (opaque) to 1 (invisible).
        Transparency => transparency: f32 = 0.0, Type::Number, COLLIDER | MATERIAL;
        /// An image file's path or ID, drawn on each face of a part. Transparent texels are see-through.
        Texture => texture: Arc<str> = Arc::default(), Type::String, MATERIAL [asset(AssetKind::Image)];
        /// The columns and rows of a part's Texture. Zero uses `[sheets]` in game.toml, or else one cell.
        PartSheetSize => sheet_size: Vec2 = Vec2::ZERO, Type::Vector2, MATERIAL
            [named_as(Property::SheetSize), provisional_if(hooks::always)];
        /// The cell of a part's Texture to show, counted row by row from 0.
        PartCell => cell: u32 = 0, COUNT, MATERIAL
            [named_as(Property::Cell), provisional_if(hooks::always)];
    }

    Solid(solids) for PART => {
        /// When true, only scripts move a part. When false, the server's physics does.
        Anchored => is_anchored: bool = true, Type::Bool, COLLIDER;
        /// When false, things pass through a part. It still fires Touched, and stops rays.
        CanCollide => can_collide: bool = true, Type::Bool, COLLIDER;
    }

    /// A character's health and movement settings.
    Humanoid(humanoids) for PART => {
        /// A character's health; at 0 it dies. Reading it gives a value clamped from 0 to MaxHealth.
        Health => health: f32 = 100.0, Type::Number, [reads_as(hooks::health_left), on_change(hooks::follow_health)];
        /// A character's maximum Health.
        MaxHealth => max_health: f32 = 100.0, LENGTH, [on_change(hooks::follow_max_health)];
        /// A character's walking speed, in metres a second.
        WalkSpeed => walk_speed: f32 = 5.0, SPEED, ;
        /// A character's upward speed at the start of a jump, in metres a second.
        JumpPower => jump_power: f32 = 5.5, SPEED, ;
        /// The direction in which a character with no player walks. A length of 1 is full speed.
        MoveDirection => move_direction: Vec3 = Vec3::ZERO, Type::Vector3, ;
    }

    /// The camera's settings.
    Lens(lenses) for PART => {
        /// The camera's vertical field of view, in degrees.
        FieldOfView => field_of_view: f32 = 70.0, Type::Range(1.0, 170.0), ;
        /// The part that the camera orbits. Defaults to the local player's character.
        Subject => subject: Option<Link> = None, Type::Entity,
            [checked_by(hooks::check_subject), reads_as(hooks::camera_subject), on_write(hooks::resume_orbit)];
        /// The camera's distance from its Subject, in metres. The mouse wheel changes it.
        OrbitDistance => distance: f32 = 6.0, Type::Range(0.0, 1000.0), ;
    }

    /// World-wide settings, held by `World`: gravity, respawning and lighting.
    Climate(climates) for PART => {
        /// The acceleration of gravity, in metres a second squared. Also available as `Physics.Gravity`.
        Gravity => gravity: Vec3 = Vec3::new(0.0, -9.81, 0.0), Type::Vector3, ;
        /// The delay between a player's death and their respawn, in seconds.
        RespawnTime => respawn_time: f32 = 2.0, LENGTH, ;
        /// A character that falls below this height dies.
        FallLimit => fall_limit: f32 = -50.0, Type::Number, ;
        /// A client has only the children of World that are within this many metres; 0 sends them all.
        StreamRadius => stream_radius: f32 = 0.0, LENGTH, [written_by(Writer::Server)];
        /// The direction towards the sun.
        SunDirection => sun_direction: Vec3 = Vec3::new(0.45, 0.75, 0.55), Type::Vector3, ;
        /// The colour of sunlight.
        SunColor => sun_color: Vec3 = Vec3::new(1.0, 0.97, 0.9), Type::Color, ;
        /// The colour of the sky overhead.
        SkyColor => sky_color: Vec3 = Vec3::new(0.33, 0.56, 0.9), Type::Color, ;
        /// The colour of the sky at the horizon. It also lights shaded surfaces and colours distant haze.
        HorizonColor => horizon_color: Vec3 = Vec3::new(0.8, 0.87, 0.95), Type::Color, ;
    }
    ;
    unstored {
        /// The entity's parent, or nil.
        Parent: Type::Entity, Link;
        /// The only player to whom this subtree replicates; nil is everyone. Server only.
        ReplicateTo: Type::Player, Link;
        /// On World: the client's camera.
        Camera: Type::Entity, Derived;
        /// On World: the `screen` root, whose AbsoluteSize is the window's size.
        Screen: Type::Entity, Derived;
        /// A player's ID.
        UserId: Type::Number, Derived;
        /// An ID for the node's Text. Equal texts have the same ID.
        TextId: Type::Number, Derived;
        /// The node's top left corner relative to its root, before any Offset, Rotation or Scale.
        AbsolutePosition: Type::Vector2, Computed;
        /// Where a part is drawn in the world. What the server moves is drawn a little behind its Position.
        DrawnPosition: Type::Vector3, Computed;
        /// The node's size after layout; zero while the node is not shown.
        AbsoluteSize: Type::Vector2, Computed;
        /// The size of a scrolling frame's canvas.
        AbsoluteCanvasSize: Type::Vector2, Computed;
        /// The text as shown, after translation: Text, or a placeholder, password dots or selected option.
        DisplayText: Type::Text, Derived;
        /// The size of the node's text, after wrapping.
        TextBounds: Type::Vector2, Computed;
        /// How many lines the text takes.
        LineCount: Type::Number, Computed;
        /// Whether the pointer is over the node.
        IsHovered: Type::Bool, Computed;
        /// Whether the node is being pressed.
        IsPressed: Type::Bool, Computed;
        /// Whether the node has focus.
        IsFocused: Type::Bool, Computed;
        /// Whether the node's Activated signal fired this frame.
        WasActivated: Type::Bool, Computed;
        /// Whether the pointer holds the node, and has moved 4 px since it pressed it.
        IsDragging: Type::Bool, Computed;
        /// Whether the node's DoubleClicked signal fired this frame.
        WasDoubleClicked: Type::Bool, Computed;
        /// Whether the node's RightClicked signal fired this frame.
        WasRightClicked: Type::Bool, Computed;
        /// Whether the player changed the control's value this frame.
        WasChanged: Type::Bool, Computed;
        /// Whether the player submitted the text box this frame.
        WasSubmitted: Type::Bool, Computed;
        /// Whether the node's Direction, with the language, comes to right to left.
        IsMirrored: Type::Bool, Derived;
    }
}

const _: () = assert!(size_of::<components::UITextStyle>() == 44);
