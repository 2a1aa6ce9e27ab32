// The linalg ops whose maps or body the author gives.
func.func @transpose(%a: memref<2x3x?xi32>, %out: memref<?x2x3xi32>) {
  linalg.transpose ins(%a : memref<2x3x?xi32>) outs(%out : memref<?x2x3xi32>) permutation = [2, 0, 1]
  return
}

func.func @broadcast(%a: memref<3xf32>, %out: memref<2x3x?xf32>) {
  linalg.broadcast ins(%a : memref<3xf32>) outs(%out : memref<2x3x?xf32>) dimensions = [0, 2]
  return
}

func.func @maps(%a: memref<?xf32>, %b: memref<?xf32>, %short: memref<?xf32>, %long: memref<?xi1>) {
  linalg.map { arith.divf } ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%short : memref<?xf32>)
  linalg.map ins(%a, %short : memref<?xf32>, memref<?xf32>) outs(%long : memref<?xi1>) (%x: f32, %y: f32) {
    %twice = arith.addf %y, %y : f32
    %less = arith.cmpf olt, %twice, %x : f32
    linalg.yield %less : i1
  }
  return
}

// Subtraction shows which operand is the accumulator.
func.func @reductions(%a: memref<2x3x4xi32>, %short: memref<3xi32>, %long: memref<2x4xi32>) {
  linalg.reduce { arith.subi } ins(%a : memref<2x3x4xi32>) outs(%short : memref<3xi32>) dimensions = [0, 2]
  linalg.reduce ins(%a : memref<2x3x4xi32>) outs(%long : memref<2x4xi32>) dimensions = [1] (%x: i32, %so_far: i32) {
    %rest = arith.subi %x, %so_far : i32
    linalg.yield %rest : i32
  }
  return
}

#weighted = {
  indexing_maps = [affine_map<(i, j, k) -> ()>, affine_map<(i, j, k) -> (2 - j + i * 2, 1)>,
                   affine_map<(i, j, k) -> (j)>, affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (i, k)>],
  iterator_types = ["parallel", "reduction", "parallel"],
  doc = "a reversed window"
}
func.func @generic(%scale: f32, %a: memref<5x2xf32>, %w: memref<3xf32>, %sums: memref<3x2xf32>, %last: memref<2x3xindex>) {
  linalg.generic #weighted ins(%scale, %a, %w : f32, memref<5x2xf32>, memref<3xf32>)
      outs(%sums, %last : memref<3x2xf32>, memref<2x3xindex>) {
  ^bb0(%s: f32, %x: f32, %weight: f32, %sum: f32, %old: index):
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %early = arith.cmpi slt, %j, %k : index
    %term = scf.if %early -> (f32) {
      %weighted = arith.mulf %x, %weight : f32
      scf.yield %weighted : f32
    } else {
      scf.yield %s : f32
    }
    %next = arith.addf %sum, %term : f32
    linalg.yield %next, %k : f32, index
  }
  return
}

func.func @no_loops(%a: memref<f32>, %out: memref<f32>) {
  linalg.copy ins(%a : memref<f32>) outs(%out : memref<f32>)
  return
}
