// Loads a document, looks up each of its entries and copies it.
#include <cstdio>
#include <string>
#include <yaml-cpp/yaml.h>

int main() {
  std::string text;
  for (int index = 0; index < 500; ++index)
    text += "- {name: item" + std::to_string(index) + ", size: " + std::to_string(index) + ", tags: [a, b, c]}\n";
  std::size_t total = 0;
  for (int round = 0; round < 20; ++round) {
    const YAML::Node document = YAML::Load(text);
    for (const YAML::Node &item : document) total += item["size"].as<std::size_t>() + item["tags"].size();
    total += YAML::Clone(document).size();
  }
  std::printf("%zu\n", total);
}
