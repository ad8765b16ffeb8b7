<PAMDataset>
  <PAMRasterBand band="1">
    <NoDataValue>1.00000000000000E+20</NoDataValue>
  </PAMRasterBand>
</PAMDataset>
