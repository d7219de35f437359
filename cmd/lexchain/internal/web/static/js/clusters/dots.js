// Painting the map's points. A canvas takes tens of milliseconds over 20,000
// circles, so they are stamped straight into its pixels, which takes a few.

const opacity = 0.85, fadedOpacity = 0.13;

// stamp returns the pixels of a smooth-edged disc, as offsets and coverages.
function stamp(radius, width) {
  const reach = Math.ceil(radius), offsets = [], coverages = [];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const coverage = Math.min(1, radius + 0.5 - Math.hypot(x, y));
      if (coverage > 0.05) {
        offsets.push(y * width + x);
        coverages.push(coverage);
      }
    }
  }
  return { reach, offsets: Int32Array.from(offsets), coverages };
}

// pixel returns #rrggbb as an opaque pixel of a little-endian machine.
export function pixel(hex) {
  const rgb = parseInt(hex.slice(1), 16);
  return 0xff000000 | (rgb & 0xff) << 16 | rgb & 0xff00 | rgb >> 16;
}

// paint draws points {x, y, colours, faded} on an ImageData, the faded ones first.
export function paint(image, points, camera, radius, background) {
  const { width, height } = image, ratio = width / camera.width, scale = camera.scale * ratio;
  const [left, top] = camera.toScreen(0, 0).map((value) => value * ratio);
  const pixels = new Int32Array(image.data.buffer).fill(background);
  const { reach, offsets, coverages } = stamp(radius * ratio, width);
  const { x, y, colours, faded } = points;

  for (const pass of [1, 0]) {
    const alphas = Int32Array.from(coverages, (coverage) => 256 * coverage * (pass ? fadedOpacity : opacity));
    for (let i = 0; i < x.length; i++) {
      if (faded[i] !== pass) continue;
      const column = Math.round(left + x[i] * scale), row = Math.round(top + y[i] * scale);
      if (column < reach || column >= width - reach || row < reach || row >= height - reach) continue;
      // Red and blue are blended in one multiplication, as they do not touch.
      const centre = row * width + column, redBlue = colours[i] & 0xff00ff, green = colours[i] & 0xff00;
      for (let j = 0; j < offsets.length; j++) {
        const at = centre + offsets[j], under = pixels[at], alpha = alphas[j], rest = 256 - alpha;
        pixels[at] = 0xff000000
          | (Math.imul(redBlue, alpha) + Math.imul(under & 0xff00ff, rest)) >>> 8 & 0xff00ff
          | (Math.imul(green, alpha) + Math.imul(under & 0xff00, rest)) >>> 8 & 0xff00;
      }
    }
  }
}
