// ../cairo.cpp, counted by hand. The cache lends its values; other functions return +1.
#include "cairo-shared.h"
#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <vector>

namespace {

struct Destroy {
  void operator()(cairo_t *context) const { cairo_destroy(context); }
  void operator()(cairo_surface_t *surface) const { cairo_surface_destroy(surface); }
  void operator()(cairo_pattern_t *pattern) const { cairo_pattern_destroy(pattern); }
  void operator()(cairo_region_t *region) const { cairo_region_destroy(region); }
};

/// For members, and for locals that an exception may pass.
template <class T> using Owned = std::unique_ptr<T, Destroy>;

cairo_surface_t *makeImage(int width, int height, const char *name, int number = -1) {
  Owned<cairo_surface_t> image(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height));
  check(cairo_surface_status(image.get()), name);
  track(image.get(), name, number);
  return image.release();
}

cairo_pattern_t *makeHatching() {
  cairo_surface_t *cell = makeImage(2, 2, "hatching's cell");
  cairo_t *context = cairo_create(cell);
  track(context, "hatching's context");
  cairo_set_source_rgb(context, 0.8, 0.2, 0.2);
  addBox(context, {0, 0, 2, 1});
  cairo_fill(context);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface(cell);
  cairo_pattern_set_extend(pattern, CAIRO_EXTEND_REPEAT);
  cairo_destroy(context);
  cairo_surface_destroy(cell);
  return pattern;
}

cairo_pattern_t *makePattern(Fill fill) {
  if (fill == Fill::solid) return cairo_pattern_create_rgb(0.2, 0.4, 0.8);
  if (fill == Fill::hatched) return makeHatching();
  cairo_pattern_t *gradient = cairo_pattern_create_linear(0, 0, 0, chartHeight);
  cairo_pattern_add_color_stop_rgb(gradient, 0, 0.1, 0.7, 0.3);
  cairo_pattern_add_color_stop_rgb(gradient, 1, 0.9, 0.9, 0.2);
  return gradient;
}

/// Keeps the values that were asked for last.
template <class Key, class Value> class Cache {
public:
  explicit Cache(std::size_t capacity) : capacity(capacity) {}

  template <class Make> Value *get(Key key, Make make) {
    const auto found = std::find_if(entries.begin(), entries.end(), [key](auto &each) { return each.key == key; });
    if (found != entries.end()) {
      std::rotate(found, found + 1, entries.end());
      return entries.back().value.get();
    }
    Owned<Value> value(make());
    if (entries.size() == capacity) entries.erase(entries.begin());
    entries.push_back({key, std::move(value)});
    return entries.back().value.get();
  }

private:
  struct Entry {
    Key key;
    Owned<Value> value;
  };

  std::size_t capacity;
  std::vector<Entry> entries;
};

using Overlay = std::function<void(cairo_t *)>;

class Chart {
public:
  explicit Chart(int round) {
    for (int place = 0; place < barCount; ++place) {
      bars.push_back(sampleBar(place, round));
      invalidate(bars.back());
    }
  }

  void setHeight(int place, int height) {
    invalidate(bars[place]);
    bars[place].height = height;
    invalidate(bars[place]);
  }

  void select(int place) {
    selected = place;
    invalidate(bars[place]);
  }

  void addOverlay(Overlay overlay) { overlays.push_back(std::move(overlay)); }
  void clearOverlays() { overlays.clear(); }

  /// Draws the damaged tiles again, and then all of them into a new image.
  cairo_surface_t *render(int frame) {
    for (int tile = 0; tile < columns * rows; ++tile) {
      const cairo_rectangle_int_t box = tileBox(tile);
      if (cairo_region_contains_rectangle(damage.get(), &box) == CAIRO_REGION_OVERLAP_OUT) continue;
      tiles[tile].reset(drawTile(tile));
      step("tile %d is %s", tile, tiles[tile] ? "drawn" : "empty");
    }
    damage.reset(cairo_region_create());

    cairo_surface_t *image = makeImage(chartWidth, chartHeight, "frame", frame);
    cairo_t *context = cairo_create(image);
    track(context, "context of frame", frame);
    for (int tile = 0; tile < columns * rows; ++tile) {
      if (!tiles[tile]) continue;
      cairo_set_source_surface(context, tiles[tile].get(), tileBox(tile).x, tileBox(tile).y);
      cairo_paint(context);
    }
    for (const Overlay &overlay : overlays) overlay(context);
    cairo_destroy(context);
    return image;
  }

private:
  void invalidate(const Bar &bar) {
    const cairo_rectangle_int_t box = bar.box();
    cairo_region_union_rectangle(damage.get(), &box);
  }

  cairo_region_t *inkWithin(const cairo_rectangle_int_t &area) const {
    cairo_region_t *ink = cairo_region_create();
    for (const Bar &bar : bars) {
      const cairo_rectangle_int_t box = bar.box();
      cairo_region_union_rectangle(ink, &box);
    }
    cairo_region_intersect_rectangle(ink, &area);
    return ink;
  }

  /// Null if no bar reaches the tile.
  cairo_surface_t *drawTile(int tile) {
    const cairo_rectangle_int_t box = tileBox(tile);
    const Owned<cairo_region_t> ink(inkWithin(box));
    if (cairo_region_is_empty(ink.get())) return nullptr;
    mix(cairo_region_num_rectangles(ink.get()));

    Owned<cairo_surface_t> image(makeImage(tileSize, tileSize, "tile", tile));
    const Owned<cairo_t> context(cairo_create(image.get()));
    track(context.get(), "context of tile", tile);
    cairo_translate(context.get(), -box.x, -box.y);
    for (const Bar &bar : bars)
      if (overlap(bar.box(), box)) drawBar(context.get(), bar);
    check(cairo_status(context.get()), "tile");
    return image.release();
  }

  void drawBar(cairo_t *context, const Bar &bar) {
    cairo_pattern_t *pattern = patterns.get(bar.fill, [&bar] {
      cairo_pattern_t *made = makePattern(bar.fill);
      track(made, nameOf(bar.fill));
      return made;
    });
    const bool isFaded = bar.place == selected;
    if (isFaded) cairo_push_group(context);
    cairo_set_source(context, pattern);
    addBox(context, bar.box());
    cairo_fill(context);
    if (!isFaded) return;

    cairo_pattern_t *group = cairo_pop_group(context);
    track(group, "group of bar", bar.place);
    cairo_set_source(context, group);
    cairo_paint_with_alpha(context, 0.5);
    cairo_pattern_destroy(group);
  }

  std::vector<Bar> bars;
  int selected = -1;
  Owned<cairo_region_t> damage{cairo_region_create()};
  Cache<Fill, cairo_pattern_t> patterns{2};
  std::array<Owned<cairo_surface_t>, columns * rows> tiles{};
  std::vector<Overlay> overlays;
};

/// Throws if cairo cannot make an image of that width.
cairo_surface_t *thumbnail(cairo_surface_t *image, int width) {
  const Owned<cairo_pattern_t> source(cairo_pattern_create_for_surface(image));
  track(source.get(), "source of thumbnail", width);
  cairo_pattern_set_filter(source.get(), CAIRO_FILTER_NEAREST);
  cairo_surface_t *small = makeImage(width, width * chartHeight / chartWidth, "thumbnail", width);
  cairo_t *context = cairo_create(small);
  cairo_scale(context, double(width) / chartWidth, double(width) / chartWidth);
  cairo_set_source(context, source.get());
  cairo_paint(context);
  cairo_destroy(context);
  return small;
}

/// An overlay that shows a picture in the top right corner, and leaves the source as it was.
Overlay inset(cairo_surface_t *picture) {
  // A std::function copies its closure, so the capture must count.
  std::shared_ptr<cairo_surface_t> held(cairo_surface_reference(picture), cairo_surface_destroy);
  return [held = std::move(held)](cairo_t *context) {
    cairo_pattern_t *before = cairo_pattern_reference(cairo_get_source(context));
    cairo_set_source_surface(context, held.get(), chartWidth - cairo_image_surface_get_width(held.get()), 0);
    cairo_paint(context);
    cairo_set_source(context, before);
    cairo_pattern_destroy(before);
  };
}

void drawOnce(int round) {
  Chart chart(round);
  Owned<cairo_surface_t> shown(chart.render(0));
  inspect(shown.get(), "frame 0");

  for (int width : {100000, 12}) {
    try {
      const Owned<cairo_surface_t> small(thumbnail(shown.get(), width));
      inspect(small.get(), "thumbnail");
      chart.addOverlay(inset(small.get()));
    } catch (const DrawError &error) {
      step("cannot make a %s of width %d", error.what(), width);
    }
  }

  chart.select(3);
  chart.setHeight(5, 30);
  shown.reset(chart.render(1));
  inspect(shown.get(), "frame 1");

  chart.clearOverlays();
  chart.setHeight(8, 1);
  chart.setHeight(9, 2);
  shown.reset(chart.render(2));
  inspect(shown.get(), "frame 2");
  step("closing the chart");
}

} // namespace

int main(int argc, char **argv) { return example::run(argc, argv, drawOnce); }
