// Every named op of linalg, with casts, strides and dilations.
func.func @fill(%a: i8, %out: memref<?x2xf32>) {
  linalg.fill ins(%a : i8) outs(%out : memref<?x2xf32>)
  return
}

func.func @copy(%a: memref<?x3xf64>, %out: memref<?x3xi32>) {
  linalg.copy ins(%a : memref<?x3xf64>) outs(%out : memref<?x3xi32>)
  return
}

func.func @add(%a: memref<?x3xf32>, %b: memref<?x3xf32>, %out: memref<?x3xf32>) {
  linalg.add ins(%a, %b : memref<?x3xf32>, memref<?x3xf32>) outs(%out : memref<?x3xf32>)
  return
}

func.func @sub(%a: memref<?x3xf32>, %b: memref<?x3xf32>, %out: memref<?x3xf32>) {
  linalg.sub ins(%a, %b : memref<?x3xf32>, memref<?x3xf32>) outs(%out : memref<?x3xf32>)
  return
}

func.func @mul(%a: memref<?x3xf32>, %b: memref<?x3xf32>, %out: memref<?x3xf32>) {
  linalg.mul ins(%a, %b : memref<?x3xf32>, memref<?x3xf32>) outs(%out : memref<?x3xf32>)
  return
}

func.func @div(%a: memref<?x3xf32>, %b: memref<?x3xf32>, %out: memref<?x3xf32>) {
  linalg.div ins(%a, %b : memref<?x3xf32>, memref<?x3xf32>) outs(%out : memref<?x3xf32>)
  return
}

func.func @max(%a: memref<?x3xf32>, %b: memref<?x3xf32>, %out: memref<?x3xf32>) {
  linalg.max ins(%a, %b : memref<?x3xf32>, memref<?x3xf32>) outs(%out : memref<?x3xf32>)
  return
}

func.func @min(%a: memref<?x3xf32>, %b: memref<?x3xf32>, %out: memref<?x3xf32>) {
  linalg.min ins(%a, %b : memref<?x3xf32>, memref<?x3xf32>) outs(%out : memref<?x3xf32>)
  return
}

func.func @sub_integers(%a: memref<9xi32>, %b: memref<9xi32>, %out: memref<9xi32>) {
  linalg.sub ins(%a, %b : memref<9xi32>, memref<9xi32>) outs(%out : memref<9xi32>)
  return
}

func.func @div_integers(%a: memref<9xi32>, %b: memref<9xi32>, %out: memref<9xi32>) {
  linalg.div ins(%a, %b : memref<9xi32>, memref<9xi32>) outs(%out : memref<9xi32>)
  return
}

func.func @max_integers(%a: memref<9xi32>, %b: memref<9xi32>, %out: memref<9xi32>) {
  linalg.max ins(%a, %b : memref<9xi32>, memref<9xi32>) outs(%out : memref<9xi32>)
  return
}

func.func @min_integers(%a: memref<9xi32>, %b: memref<9xi32>, %out: memref<9xi32>) {
  linalg.min ins(%a, %b : memref<9xi32>, memref<9xi32>) outs(%out : memref<9xi32>)
  return
}

func.func @add_flags(%a: memref<4xi1>, %b: memref<4xi1>, %out: memref<4xi1>) {
  linalg.add ins(%a, %b : memref<4xi1>, memref<4xi1>) outs(%out : memref<4xi1>)
  return
}

func.func @mul_flags(%a: memref<4xi1>, %b: memref<4xi1>, %out: memref<4xi1>) {
  linalg.mul ins(%a, %b : memref<4xi1>, memref<4xi1>) outs(%out : memref<4xi1>)
  return
}

func.func @exp_each(%a: memref<?xf64>, %out: memref<?xf64>) {
  linalg.exp ins(%a : memref<?xf64>) outs(%out : memref<?xf64>)
  return
}

func.func @log_each(%a: memref<?xf64>, %out: memref<?xf64>) {
  linalg.log ins(%a : memref<?xf64>) outs(%out : memref<?xf64>)
  return
}

func.func @sqrt_each(%a: memref<?xf64>, %out: memref<?xf64>) {
  linalg.sqrt ins(%a : memref<?xf64>) outs(%out : memref<?xf64>)
  return
}

func.func @abs_each(%a: memref<?xf64>, %out: memref<?xf64>) {
  linalg.abs ins(%a : memref<?xf64>) outs(%out : memref<?xf64>)
  return
}

func.func @negf_each(%a: memref<?xf64>, %out: memref<?xf64>) {
  linalg.negf ins(%a : memref<?xf64>) outs(%out : memref<?xf64>)
  return
}

func.func @tanh_each(%a: memref<?xf64>, %out: memref<?xf64>) {
  linalg.tanh ins(%a : memref<?xf64>) outs(%out : memref<?xf64>)
  return
}

func.func @dot(%a: memref<?xf32>, %b: memref<?xf32>, %out: memref<f64>) {
  linalg.dot ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%out : memref<f64>)
  return
}

func.func @matvec(%a: memref<3x?xi8>, %b: memref<?xi8>, %out: memref<3xi32>) {
  linalg.matvec ins(%a, %b : memref<3x?xi8>, memref<?xi8>) outs(%out : memref<3xi32>)
  return
}

func.func @vecmat(%a: memref<2xi64>, %b: memref<2x3xi32>, %out: memref<3xi8>) {
  linalg.vecmat ins(%a, %b : memref<2xi64>, memref<2x3xi32>) outs(%out : memref<3xi8>)
  return
}

func.func @matmul(%a: memref<2x3xf32>, %b: memref<3x?xf16>, %out: memref<2x?xf32>) {
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x?xf16>) outs(%out : memref<2x?xf32>)
  return
}

func.func @batch_matmul(%a: memref<?x2x3xf64>, %b: memref<?x3x5xi32>, %out: memref<?x2x5xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<?x2x3xf64>, memref<?x3x5xi32>) outs(%out : memref<?x2x5xf32>)
  return
}

func.func @conv_1d(%a: memref<?xf32>, %b: memref<3xf32>, %out: memref<?xf32>) {
  linalg.conv_1d ins(%a, %b : memref<?xf32>, memref<3xf32>) outs(%out : memref<?xf32>)
  return
}

func.func @conv_2d(%a: memref<?x?xi32>, %b: memref<2x3xi32>, %out: memref<3x2xi32>) {
  linalg.conv_2d ins(%a, %b : memref<?x?xi32>, memref<2x3xi32>) outs(%out : memref<3x2xi32>)
  return
}

func.func @conv_3d(%a: memref<?x?x?xf32>, %b: memref<2x1x3xf32>, %out: memref<2x3x2xf32>) {
  linalg.conv_3d ins(%a, %b : memref<?x?x?xf32>, memref<2x1x3xf32>) outs(%out : memref<2x3x2xf32>)
  return
}

func.func @conv_1d_nwc_wcf(%a: memref<2x?x3xf32>, %b: memref<2x3x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : vector<1xi64>}
      ins(%a, %b : memref<2x?x3xf32>, memref<2x3x4xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

func.func @conv_2d_nhwc_hwcf(%a: memref<1x?x?x2xf32>, %b: memref<2x3x2x2xf32>, %out: memref<1x3x2x2xf32>) {
  linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : vector<2xi64>}
      ins(%a, %b : memref<1x?x?x2xf32>, memref<2x3x2x2xf32>) outs(%out : memref<1x3x2x2xf32>)
  return
}

func.func @conv_2d_nchw_fchw(%a: memref<1x2x?x?xf32>, %b: memref<3x2x2x3xf32>, %out: memref<1x3x2x2xf32>) {
  linalg.conv_2d_nchw_fchw ins(%a, %b : memref<1x2x?x?xf32>, memref<3x2x2x3xf32>) outs(%out : memref<1x3x2x2xf32>)
  return
}

func.func @pooling_nhwc_max(%a: memref<1x?x?x2xf32>, %b: memref<2x3xf32>, %out: memref<1x2x2x2xf32>) {
  linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : vector<2xi64>}
      ins(%a, %b : memref<1x?x?x2xf32>, memref<2x3xf32>) outs(%out : memref<1x2x2x2xf32>)
  return
}

func.func @pooling_nhwc_sum(%a: memref<1x?x?x2xi8>, %b: memref<2x2xf32>, %out: memref<1x2x3x2xi32>) {
  linalg.pooling_nhwc_sum {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 1]> : vector<2xi64>}
      ins(%a, %b : memref<1x?x?x2xi8>, memref<2x2xf32>) outs(%out : memref<1x2x3x2xi32>)
  return
}

func.func @pooling_nchw_max(%a: memref<1x2x?x?xi32>, %b: memref<2x2xf32>, %out: memref<1x2x2x3xi32>) {
  linalg.pooling_nchw_max {strides = dense<1> : tensor<2xi64>, dilations = dense<2> : vector<2xi64>}
      ins(%a, %b : memref<1x2x?x?xi32>, memref<2x2xf32>) outs(%out : memref<1x2x2x3xi32>)
  return
}

func.func @pooling_nhwc_min(%a: memref<1x4x5x1xf32>, %out: memref<1x2x2x1xf32>) {
  %highest = arith.constant 0x7F800000 : f32
  %window = memref.alloca() : memref<2x3xf32>
  linalg.fill ins(%highest : f32) outs(%out : memref<1x2x2x1xf32>)
  linalg.pooling_nhwc_min {strides = dense<2> : tensor<2xi64>}
      ins(%a, %window : memref<1x4x5x1xf32>, memref<2x3xf32>) outs(%out : memref<1x2x2x1xf32>)
  return
}
