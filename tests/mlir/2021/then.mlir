// The spelling of 2021. Each function has a twin in now.mlir that MLIR 19 can run.
func @fill_and_copy(%x: f32, %a: memref<2x3xf32, offset: ?, strides: [?, 1]>, %filled: memref<2xf32>, %turned: memref<3x2xf32>) {
  %two = constant 2.0 : f32
  %twice = mulf %x, %two : f32
  linalg.fill(%twice, %filled) : f32, memref<2xf32>
  linalg.copy(%a, %turned) {outputPermutation = affine_map<(i, j) -> (j, i)>}
      : memref<2x3xf32, offset: ?, strides: [?, 1]>, memref<3x2xf32>
  return
}

func @conv(%filter: memref<2x2x3xf32>, %in: memref<1x5x2xf32>, %out: memref<1x3x3xf32>) {
  linalg.conv(%filter, %in, %out) {strides = [2], dilations = [3], padding = dense<[[1, 2]]> : tensor<1x2xi64>}
      : memref<2x2x3xf32>, memref<1x5x2xf32>, memref<1x3x3xf32>
  return
}

func @poolings(%in: memref<3x4xi32>, %window: memref<2x2xi32>, %max: memref<2x4xi32>, %min: memref<2x3xi32>, %sum: memref<2x4xi32>) {
  %high = constant 99 : i32
  linalg.fill(%high, %min) : i32, memref<2x3xi32>
  linalg.pooling_max(%in, %window, %max) {strides = [2, 1], padding = dense<[[1, 0], [0, 1]]> : tensor<2x2xi64>}
      : memref<3x4xi32>, memref<2x2xi32>, memref<2x4xi32>
  linalg.pooling_min(%in, %window, %min) : memref<3x4xi32>, memref<2x2xi32>, memref<2x3xi32>
  linalg.pooling_sum(%in, %window, %sum) {strides = [2, 1], padding = dense<[[1, 0], [0, 1]]> : tensor<2x2xi64>}
      : memref<3x4xi32>, memref<2x2xi32>, memref<2x4xi32>
  return
}
