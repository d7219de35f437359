package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lexchain/query"
)

const plotWidth, plotHeight = 24 * vg.Centimeter, 16 * vg.Centimeter

// drawFigure4 writes the scatter plot of Ruas & Grosky's Figure 4, for rows that
// have an ARI. kind is ".svg" or ".png".
func drawFigure4(path, kind string, rows []query.Comparison) error {
	p := plot.New()
	p.Title.Text = fmt.Sprintf("Clusters by each recipe, k = %d", rows[0].K)
	p.X.Label.Text, p.Y.Label.Text = "Adjusted Rand index", "Mean silhouette"
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs = true, true, vg.Points(8)
	p.Legend.Padding, p.Title.Padding = vg.Points(5), vg.Points(6)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 225}, color.Gray{Y: 225}
	p.Add(grid)
	if err := errors.Join(addFront(p, rows), addPoints(p, rows)); err != nil {
		return err
	}
	p.Add(pointNames(rows))
	// Margins for the names, and for the legend at the top.
	width, height := max(p.X.Max-p.X.Min, 0.1), max(p.Y.Max-p.Y.Min, 0.05)
	p.X.Min, p.X.Max = p.X.Min-0.05*width, p.X.Max+0.15*width
	p.Y.Min, p.Y.Max = p.Y.Min-0.12*height, p.Y.Max+0.3*height

	picture, err := p.WriterTo(plotWidth, plotHeight, kind[1:])
	if err != nil {
		return err
	}
	var data bytes.Buffer
	if _, err := picture.WriteTo(&data); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}

// placesOf returns the points of the rows that are wanted.
func placesOf(rows []query.Comparison, wanted func(query.Comparison) bool) (points plotter.XYs) {
	for _, row := range rows {
		if wanted(row) {
			points = append(points, plotter.XY{X: *row.ARI, Y: row.Silhouette})
		}
	}
	return points
}

func addFront(p *plot.Plot, rows []query.Comparison) error {
	front := placesOf(rows, func(row query.Comparison) bool { return row.Pareto })
	slices.SortFunc(front, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
	line, rings, err := plotter.NewLinePoints(front)
	if err != nil {
		return err
	}
	line.Color, line.Dashes = color.Gray{Y: 110}, []vg.Length{4, 3}
	rings.GlyphStyle = draw.GlyphStyle{Color: line.Color, Radius: 7, Shape: draw.RingGlyph{}}
	p.Add(line, rings)
	p.Legend.Add("Pareto front", line, rings)
	return nil
}

// addPoints draws each family of recipes in its own shape, and in a colour from
// Okabe & Ito's palette, which colour-blind readers can tell apart.
func addPoints(p *plot.Plot, rows []query.Comparison) error {
	for _, family := range []struct {
		name     string
		prefixes []string
		colour   color.RGBA
		shape    draw.GlyphDrawer
	}{
		{"Lexical chains", []string{"flex", "flex2fix", "fixed"}, color.RGBA{0, 114, 178, 255}, draw.CircleGlyph{}},
		{"Bags of words", []string{"bow"}, color.RGBA{230, 159, 0, 255}, draw.BoxGlyph{}},
		{"lexchain's default", []string{"latent"}, color.RGBA{0, 158, 115, 255}, draw.PyramidGlyph{}},
	} {
		points, err := plotter.NewScatter(placesOf(rows, func(row query.Comparison) bool {
			prefix, _, _ := strings.Cut(row.Recipe, "-")
			return slices.Contains(family.prefixes, prefix)
		}))
		if err != nil {
			return err
		}
		points.GlyphStyle = draw.GlyphStyle{Color: family.colour, Radius: 4, Shape: family.shape}
		p.Add(points)
		p.Legend.Add(family.name, points)
	}
	return nil
}

// pointNames writes each row's name near its point. Many rows score alike, and
// plotter.Labels would print their names over one another.
type pointNames []query.Comparison

// Plot implements [plot.Plotter].
func (rows pointNames) Plot(c draw.Canvas, p *plot.Plot) {
	const radius = 6
	look := text.Style{Color: color.Black, Font: font.From(plot.DefaultFont, 10), Handler: p.TextHandler}
	x, y := p.Transforms(&c)
	var taken []vg.Rectangle
	for _, row := range rows {
		corner := vg.Point{X: x(*row.ARI) - radius, Y: y(row.Silhouette) - radius}
		taken = append(taken, vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: 2 * radius, Y: 2 * radius})})
	}
	for _, row := range rows {
		name, at := row.Row+" "+row.Recipe, vg.Point{X: x(*row.ARI), Y: y(row.Silhouette)}
		box := freePlace(at, vg.Point{X: look.Width(name), Y: look.Height(name)}, c.Rectangle, taken)
		taken = append(taken, box)
		c.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 170}, Width: 0.4}, at.X, at.Y,
			min(max(at.X, box.Min.X), box.Max.X), min(max(at.Y, box.Min.Y), box.Max.Y))
		c.FillText(look, box.Min, name)
	}
}

// freePlace returns the nearest box of a size around a point that is within
// bounds and overlaps none that are taken.
func freePlace(at, size vg.Point, bounds vg.Rectangle, taken []vg.Rectangle) (box vg.Rectangle) {
	const directions, nearest, step = 12, 10, 5
	for distance := vg.Length(nearest); distance < plotWidth; distance += step {
		for turn := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(turn) / directions)
			box.Min.X = at.X + (distance+size.X/2)*vg.Length(cos) - size.X/2
			box.Min.Y = at.Y + (distance+size.Y/2)*vg.Length(sin) - size.Y/2
			box.Max = box.Min.Add(size)
			inside := box.Min.X >= bounds.Min.X && box.Max.X <= bounds.Max.X &&
				box.Min.Y >= bounds.Min.Y && box.Max.Y <= bounds.Max.Y
			if inside && !slices.ContainsFunc(taken, func(other vg.Rectangle) bool {
				return box.Min.X < other.Max.X+2 && other.Min.X < box.Max.X+2 && box.Min.Y < other.Max.Y && other.Min.Y < box.Max.Y
			}) {
				return box
			}
		}
	}
	return box
}
