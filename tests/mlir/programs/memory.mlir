// Every op of memref, scf and func.
memref.global "private" constant @primes : memref<2x2xi32> = dense<[[2, 3], [5, 7]]>

func.func @buffers(%x: memref<?x3xf32>) -> (f32, index, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %x, %c0 : memref<?x3xf32>
  %heap = memref.alloc(%rows) {alignment = 16 : i64} : memref<?xf32>
  %stack = memref.alloca() : memref<f32>
  %0 = memref.load %x[%c1, %c1] : memref<?x3xf32>
  memref.store %0, %heap[%c1] : memref<?xf32>
  %1 = memref.load %heap[%c1] : memref<?xf32>
  memref.store %1, %stack[] : memref<f32>
  memref.dealloc %heap : memref<?xf32>
  %2 = memref.load %stack[] : memref<f32>
  %primes = memref.get_global @primes : memref<2x2xi32>
  %3 = memref.load %primes[%c1, %c0] : memref<2x2xi32>
  return %2, %rows, %3 : f32, index, i32
}

func.func @views(%x: memref<4x6xi32>, %bytes: memref<16xi8>, %out: memref<3xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %tile = memref.subview %x[%c1, 1] [%c2, 3] [2, 2] : memref<4x6xi32> to memref<?x3xi32, strided<[12, 2], offset: ?>>
  %row = memref.subview %tile[1, 0] [1, 3] [1, 1] : memref<?x3xi32, strided<[12, 2], offset: ?>> to memref<3xi32, strided<[2], offset: ?>>
  %any = memref.cast %row : memref<3xi32, strided<[2], offset: ?>> to memref<?xi32, strided<[?], offset: ?>>
  linalg.copy ins(%any : memref<?xi32, strided<[?], offset: ?>>) outs(%out : memref<3xi32>)
  %words = memref.view %bytes[%c4][%c2] : memref<16xi8> to memref<?xi32>
  %word = memref.load %words[%c1] : memref<?xi32>
  return %word : i32
}

func.func @swapping(%a: f32, %b: f32, %n: i32) -> (f32, f32) {
  %from = arith.constant -2 : i32
  %by = arith.constant 3 : i32
  %end:2 = scf.for %i = %from to %n step %by iter_args(%x = %a, %y = %b) -> (f32, f32) : i32 {
    %real = arith.sitofp %i : i32 to f32
    %sum = arith.addf %x, %real : f32
    scf.yield %y, %sum : f32, f32
  }
  %same = scf.for %i = %n to %from step %by iter_args(%x = %end#1) -> (f32) : i32 {
    scf.yield %a : f32
  }
  return %end#0, %same : f32, f32
}

func.func @triangle(%out: memref<4x4xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i, %j) = (%c1, %c0) to (%n, %n) step (%c1, %c2) {
    %below = arith.cmpi ult, %j, %i : index
    %value = scf.if %below -> (index) {
      %twice = func.call @double(%i) : (index) -> index
      scf.yield %twice : index
    } else {
      scf.yield %n : index
    }
    memref.store %value, %out[%i, %j] : memref<4x4xindex>
    scf.if %below {
      memref.store %i, %out[%c0, %i] : memref<4x4xindex>
    }
    scf.reduce
  }
  scf.forall (%i) = (1) to (%n) step (2) {
    memref.store %c2, %out[%i, %i] : memref<4x4xindex>
  }
  return
}

func.func @double(%i: index) -> index {
  %0 = arith.addi %i, %i : index
  return %0 : index
}
