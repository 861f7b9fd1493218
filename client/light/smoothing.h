/// Rounded shading for the brushes of entities that ask for it with `_phong`.
#pragma once

#include "light/charts.h"

/// Gives each chart that has a `smooth_cosine`, and meets another at a gentle angle, a normal for each of its points.
void wk_smooth_charts(wk_atlas *atlas);
/// The normal at a point of the world that lies on the chart's face.
wk_vec3 wk_chart_normal(const wk_chart *chart, wk_vec3 point);
