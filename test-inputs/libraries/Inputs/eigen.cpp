#include "owner.h"

#include <Eigen/Dense>

int main() {
  Eigen::Matrix2d matrix;
  matrix << 2, 1, 1, 3;
  const Eigen::Vector2d solution = matrix.inverse() * Eigen::Vector2d(4, 7);
  // CHECK: 1.0 2.0 5.0
  std::printf("%.1f %.1f %.1f\n", solution.x(), solution.y(), matrix.determinant());
  const Eigen::VectorXd steps = Eigen::VectorXd::LinSpaced(4, 1, 4);
  // CHECK-NEXT: 30.0 7.0
  std::printf("%.1f %.1f\n", steps.array().square().sum(), steps.tail(2).sum());
#ifdef WITH_OBJECTS
  // CHECK-NEXT: 15.0
  // CHECK-NEXT: dealloc
  auto *owner = new Owner<Eigen::Matrix2d>(matrix * matrix.transpose());
  std::printf("%.1f\n", owner->value.trace());
#endif
}
