/* The glyphs, and the pen that draws them. */
#include "font.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { BASELINE = 2, CAPITAL_HEIGHT = 7, SPACE_WIDTH = 2, GLYPH_COUNT = 127, MAX_STROKES = 24 };

/* Each pair of digits is a point, x then y, on a grid with y up. The baseline is at 2, small
 * letters reach 7 and capitals 9. The pen goes from point to point, and a space lifts it. */
/* clang-format off */
static const char *const glyphs[GLYPH_COUNT] = {
    [' '] = "", ['!'] = "0905 0202", ['"'] = "0907 2927", ['#'] = "1812 3832 0646 0444",
    ['$'] = "473818071535443313 2921", ['%'] = "1269 0929270709 5474725254",
    ['&'] = "4216182938370403122244", ['\''] = "0907", ['('] = "291807031221",
    [')'] = "091827231201", ['*'] = "2824 0745 0547", ['+'] = "2723 0545", [','] = "131201",
    ['-'] = "0535", ['.'] = "0202", ['/'] = "0239", ['0'] = "123243483919080312", ['1'] = "082922",
    ['2'] = "0819394846030242", ['3'] = "08193948473626 364543321203", ['4'] = "3239050444",
    ['5'] = "490906364543321203", ['6'] = "39290703123243453606", ['7'] = "09494812",
    ['8'] = "16070819394847361605031232434536", ['9'] = "12224448391908061545", [':'] = "0606 0202",
    [';'] = "1616 131201", ['<'] = "380532", ['='] = "0646 0444", ['>'] = "083502",
    ['?'] = "08193948472524 2222", ['@'] = "36161434 36344448391908031242", ['A'] = "023962 1454",
    ['B'] = "02094958574606 4655534202", ['C'] = "5849190803124253", ['D'] = "02093957543202",
    ['E'] = "49090242 0636", ['F'] = "490902 0636", ['G'] = "58491908031242535535",
    ['H'] = "0902 5952 0656", ['I'] = "0929 1912 0222", ['J'] = "3933221203",
    ['K'] = "0902 591652 0616", ['L'] = "090242", ['M'] = "0209346962", ['N'] = "02095259",
    ['O'] = "124253584919080312", ['P'] = "02094958564505", ['Q'] = "124253584919080312 3451",
    ['R'] = "02094958564505 3552", ['S'] = "584919080716465553421203", ['T'] = "0969 3932",
    ['U'] = "090312425359", ['V'] = "093269", ['W'] = "0922486289", ['X'] = "0952 0259",
    ['Y'] = "093569 3532", ['Z'] = "09590252", ['['] = "29090121", ['\\'] = "0932",
    [']'] = "09292101", ['^'] = "072947", ['_'] = "0141", ['`'] = "0918",
    ['a'] = "17374642 45150403123243", ['b'] = "0902 0617374643321203", ['c'] = "4637170603123243",
    ['d'] = "4942 4637170603123243", ['e'] = "054546371706031242", ['f'] = "39291812 0737",
    ['g'] = "47413010 4637170603123243", ['h'] = "0902 0617374642", ['i'] = "0702 0909",
    ['j'] = "171100 1919", ['k'] = "0902 471542 0515", ['l'] = "090312",
    ['m'] = "0702 0617273632 3647576662", ['n'] = "0702 0617374642", ['o'] = "123243463717060312",
    ['p'] = "0700 0617374643321203", ['q'] = "4740 4637170603123243", ['r'] = "0702 052737",
    ['s'] = "471706153544433202", ['t'] = "19132232 0737", ['u'] = "0703123243 4742",
    ['v'] = "072247", ['w'] = "0712365267", ['x'] = "0742 0247", ['y'] = "0722 471000",
    ['z'] = "07470242", ['{'] = "29181605141221", ['|'] = "0901", ['}'] = "09181625141201",
    ['~'] = "05163445",
};
/* clang-format on */

static const char MISSING_GLYPH[] = "0208484202";

/* For U+00C0 to U+00FF, whose UTF-8 starts with this byte. */
enum { LATIN_LEAD = 0xC3 };
static const char WITHOUT_ACCENT[] =
    "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";

/* Takes one character off the text. */
static const char *next_glyph(const char **text) {
    unsigned char lead = (unsigned char)*(*text)++;
    if (lead == LATIN_LEAD) lead = (unsigned char)WITHOUT_ACCENT[**text & 0x3F];
    while (((unsigned char)**text & 0xC0U) == 0x80) ++*text;
    return lead < GLYPH_COUNT && glyphs[lead] ? glyphs[lead] : MISSING_GLYPH;
}

static float width_of(const char *glyph, float unit) {
    int width = *glyph ? 0 : SPACE_WIDTH;
    for (; *glyph; glyph += *glyph == ' ' ? 1 : 2) {
        if (*glyph - '0' > width) width = *glyph - '0';
    }
    return roundf((float)width * unit);
}

static float advance_of(const char *glyph, float unit) {
    return width_of(glyph, unit) + roundf(1 + 1.5F * unit);
}

/* On the centre of a pixel, so that small text stays sharp. */
static point grid_point(const char *digits, point at, float unit) {
    return point_add(at, roundf((float)(digits[0] - '0') * unit) + 0.5F,
                     -roundf((float)(digits[1] - '0' - BASELINE) * unit) - 0.5F);
}

static void draw_glyph(const canvas *c, point at, float unit, colour ink, const char *glyph) {
    stroke strokes[MAX_STROKES];
    int count = 0;
    for (const char *pen = glyph; *pen && count < MAX_STROKES; pen += *pen == ' ' ? 1 : 2) {
        if (*pen == ' ' || pen[2] == ' ' || !pen[2]) continue;
        strokes[count++] = (stroke){grid_point(pen, at, unit), grid_point(pen + 2, at, unit)};
    }
    point top = grid_point("09", at, unit);
    box bounds = {top.x, top.y, width_of(glyph, unit), grid_point("00", at, unit).y - top.y};
    canvas_strokes(c, bounds, strokes, count, 0.3F + 0.72F * unit, ink);
}

float font_width(float size, const char *text) {
    float width = 0;
    while (*text) width += advance_of(next_glyph(&text), size / CAPITAL_HEIGHT);
    return width;
}

point font_draw(const canvas *c, point at, float size, colour ink, const char *text) {
    at = (point){roundf(at.x), roundf(at.y)};
    while (*text) {
        const char *glyph = next_glyph(&text);
        draw_glyph(c, at, size / CAPITAL_HEIGHT, ink, glyph);
        at.x += advance_of(glyph, size / CAPITAL_HEIGHT);
    }
    return at;
}

void font_draw_before(const canvas *c, point end, float size, colour ink, const char *text) {
    font_draw(c, point_add(end, -font_width(size, text), 0), size, ink, text);
}

void font_label(const canvas *c, point middle, float size, colour ink, const char *text) {
    point at = point_add(middle, 1 - font_width(size, text) / 2, 0);
    font_draw(c, point_add(at, 1, 1), size, ink & 0xFF, text);
    font_draw(c, at, size, ink, text);
}

point font_print(const canvas *c, point at, float size, colour ink, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return font_draw(c, at, size, ink, text);
}
