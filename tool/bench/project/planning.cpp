#include "model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <random>

namespace tracker {
namespace {

struct Work {
  double end;
  Ticket *ticket;
  bool operator<(const Work &other) const { return end > other.end; }
};

/// A ticket can start once its parent is done, and takes from half to twice its estimate.
double simulate(Ticket *root, std::size_t workers, std::mt19937 &random) {
  std::uniform_real_distribution<double> factor(0.5, 2);
  std::priority_queue<Work> running;
  std::vector<Ticket *> ready{root};
  double now = 0;
  while (!ready.empty() || !running.empty()) {
    for (; !ready.empty() && running.size() < workers; ready.pop_back())
      running.push({now + ready.back()->hours * factor(random), ready.back()});
    Work done = running.top();
    running.pop();
    now = done.end;
    ready.insert(ready.end(), done.ticket->children.begin(), done.ticket->children.end());
  }
  return now;
}

} // namespace

std::string planSummary(Ticket *root) {
  std::mt19937 random(1);
  std::vector<double> ends(20);
  std::generate(ends.begin(), ends.end(), [&] { return simulate(root, 3, random); });
  std::sort(ends.begin(), ends.end());
  double mean = std::accumulate(ends.begin(), ends.end(), 0.0) / static_cast<double>(ends.size());
  return std::to_string(std::lround(mean)) + " to " + std::to_string(std::lround(ends.back()));
}

} // namespace tracker
