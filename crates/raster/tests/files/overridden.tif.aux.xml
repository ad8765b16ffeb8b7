<PAMDataset>
  <SRS>EPSG:2263</SRS>
  <GeoTransform>600000, 10, 0, 200000, 0, -10</GeoTransform>
  <PAMRasterBand band="1"><NoDataValue le_hex_equiv="0000000000002240">9.0E+00</NoDataValue></PAMRasterBand>
</PAMDataset>
