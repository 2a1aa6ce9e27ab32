// What the functions of then.mlir mean. Padding is a copy into the middle of a larger buffer.
func.func @fill_and_copy(%x: f32, %a: memref<2x3xf32>, %filled: memref<2xf32>, %turned: memref<3x2xf32>) {
  %twice = arith.addf %x, %x : f32
  linalg.fill ins(%twice : f32) outs(%filled : memref<2xf32>)
  linalg.transpose ins(%a : memref<2x3xf32>) outs(%turned : memref<3x2xf32>) permutation = [1, 0]
  return
}

func.func @conv(%filter: memref<2x2x3xf32>, %in: memref<1x5x2xf32>, %out: memref<1x3x3xf32>) {
  %zero = arith.constant 0.0 : f32
  %padded = memref.alloca() : memref<1x8x2xf32>
  %middle = memref.subview %padded[0, 1, 0] [1, 5, 2] [1, 1, 1] : memref<1x8x2xf32> to memref<1x5x2xf32, strided<[16, 2, 1], offset: 2>>
  linalg.fill ins(%zero : f32) outs(%padded : memref<1x8x2xf32>)
  linalg.copy ins(%in : memref<1x5x2xf32>) outs(%middle : memref<1x5x2xf32, strided<[16, 2, 1], offset: 2>>)
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%padded, %filter : memref<1x8x2xf32>, memref<2x2x3xf32>) outs(%out : memref<1x3x3xf32>)
  return
}

#strided = [affine_map<(y, x, i, j) -> (y * 2 + i, x + j)>, affine_map<(y, x, i, j) -> (i, j)>, affine_map<(y, x, i, j) -> (y, x)>]
#dense = [affine_map<(y, x, i, j) -> (y + i, x + j)>, affine_map<(y, x, i, j) -> (i, j)>, affine_map<(y, x, i, j) -> (y, x)>]
#loops = ["parallel", "parallel", "reduction", "reduction"]
func.func @poolings(%in: memref<3x4xi32>, %window: memref<2x2xi32>, %max: memref<2x4xi32>, %min: memref<2x3xi32>, %sum: memref<2x4xi32>) {
  %zero = arith.constant 0 : i32
  %high = arith.constant 99 : i32
  %padded = memref.alloca() : memref<4x5xi32>
  %middle = memref.subview %padded[1, 0] [3, 4] [1, 1] : memref<4x5xi32> to memref<3x4xi32, strided<[5, 1], offset: 5>>
  linalg.fill ins(%zero : i32) outs(%padded : memref<4x5xi32>)
  linalg.fill ins(%high : i32) outs(%min : memref<2x3xi32>)
  linalg.copy ins(%in : memref<3x4xi32>) outs(%middle : memref<3x4xi32, strided<[5, 1], offset: 5>>)
  linalg.generic {indexing_maps = #strided, iterator_types = #loops} ins(%padded, %window : memref<4x5xi32>, memref<2x2xi32>) outs(%max : memref<2x4xi32>) {
  ^bb0(%v: i32, %w: i32, %so_far: i32):
    %0 = arith.maxsi %v, %so_far : i32
    linalg.yield %0 : i32
  }
  linalg.generic {indexing_maps = #dense, iterator_types = #loops} ins(%in, %window : memref<3x4xi32>, memref<2x2xi32>) outs(%min : memref<2x3xi32>) {
  ^bb0(%v: i32, %w: i32, %so_far: i32):
    %0 = arith.minsi %v, %so_far : i32
    linalg.yield %0 : i32
  }
  linalg.generic {indexing_maps = #strided, iterator_types = #loops} ins(%padded, %window : memref<4x5xi32>, memref<2x2xi32>) outs(%sum : memref<2x4xi32>) {
  ^bb0(%v: i32, %w: i32, %so_far: i32):
    %0 = arith.addi %v, %so_far : i32
    linalg.yield %0 : i32
  }
  return
}
