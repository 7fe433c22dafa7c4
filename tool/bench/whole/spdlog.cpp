// Looks loggers up by name, and writes through them to a sink that counts.
#include <cstdio>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

static std::size_t total;

class CountingSink : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg &message) override { total += message.payload.size(); }
  void flush_() override {}
};

int main() {
  for (int round = 0; round < 20'000; ++round) {
    spdlog::create<CountingSink>("worker");
    for (int index = 0; index < 100; ++index) spdlog::get("worker")->info("step {} of round {}", index, round);
    spdlog::drop("worker");
  }
  std::printf("%zu\n", total);
}
